/** The button that copies a link. */

import { part } from "../site/dom.js";

part(document, "copy").addEventListener("click", () => {
  getSelection()?.selectAllChildren(part(document, "link"));
  // Pages on plain HTTP have no navigator.clipboard, but they do have this older command.
  const isCopied = document.execCommand("copy");
  part(document, "copied").hidden = !isCopied;
  part(document, "not-copied").hidden = isCopied;
});
