// Copying from a field.

/** Over plain HTTP there is no clipboard object, but the old command works. @param {HTMLInputElement} field */
export async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}
