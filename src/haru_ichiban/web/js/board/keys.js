// Keys that work anywhere at the board.

/**
 * @param {{pickCard: (number: number) => void, cancel: () => void, step: (way: number) => unknown}} handlers
 * @param {AbortSignal} signal
 */
export function listenForKeys({ pickCard, cancel, step }, signal) {
  const keys = { inUse: false };
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    keys.inUse = true;
    const { key, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")) return;
    // On the pond the arrows move from lily to lily.
    const onPond = document.activeElement?.closest(".pond");
    const way = { PageUp: -1, PageDown: 1, ...(!onPond && { ArrowLeft: -1, ArrowRight: 1 }) }[key];
    if (way) step(way);
    else if (key === "Escape") cancel();
    else if (!/^[1-8]$/.test(key)) return;
    else if (!event.repeat) pickCard(Number(key));
    event.preventDefault();
  };
  addEventListener("keydown", onKey, { signal, capture: true });
  addEventListener("pointerdown", () => Object.assign(keys, { inUse: false }), { signal });
  return keys;
}
