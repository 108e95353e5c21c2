/** Leaves nothing of one student for the next to find behind the Back button. */

import { eraseNotebooks } from "../games/notebook.js";
import "../site/forms.js";
import { forgetMove } from "./play/waiting-move.js";
import "./questions.js";

// Only the play page and a join page that offers "Go on playing" have somebody signed in.
if (!document.querySelector("[data-signed-in]")) {
  eraseNotebooks();
  forgetMove();
}
// A code sent from a join page may be another student's. Unlike `submit`, this also hears a scanned card.
if (!document.querySelector(".play")) addEventListener("formdata", eraseNotebooks, true);

// Otherwise Back and a reload would offer to post a typed code again.
history.replaceState(null, "");

// Some browsers keep a page in memory whatever its headers say.
addEventListener("pagehide", () => document.body.replaceChildren());
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
