/** The same creature that a player has at their table, for a page that the server renders. */

import { drawAvatar } from "../site/avatar.js";

customElements.define(
  "player-avatar",
  class extends HTMLElement {
    static observedAttributes = ["name", "look", "computer"];

    attributeChangedCallback() {
      drawAvatar(this, this.getAttribute("name") ?? "", this.hasAttribute("computer"), this.getAttribute("look") ?? "");
    }
  },
);
