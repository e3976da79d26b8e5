// Importing this loads the styles that only play by link needs.

import { h } from "../dom.js";

await new Promise((settle) => {
  const href = "/internal/web/css/friend.css";
  document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
});
