/** The buttons that copy a link. Each link stands in a panel of its own. */

import { part } from "../site/dom.js";

for (const button of document.querySelectorAll("[data-part=copy]")) {
  const panel = button.closest(".panel") ?? document;
  button.addEventListener("click", () => {
    getSelection()?.selectAllChildren(part(panel, "link"));
    // Pages on plain HTTP have no navigator.clipboard, but they do have this older command.
    const isCopied = document.execCommand("copy");
    part(panel, "copied").hidden = !isCopied;
    part(panel, "not-copied").hidden = isCopied;
  });
}
