/** Leaves nothing of one student for the next to find behind the Back button. */

import "../site/forms.js";

// Otherwise Back and a reload would offer to post a typed code again.
history.replaceState(null, "");

// Some browsers keep a page in memory whatever its headers say.
addEventListener("pagehide", () => document.body.replaceChildren());
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
