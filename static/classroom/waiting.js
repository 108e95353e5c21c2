/** Waits for the teacher's answer to a first name. */

import { part } from "../site/dom.js";
import { get } from "../site/requests.js";

const ASK_MS = 1000;
const url = part(document, "join-request").dataset.status ?? "";
const offline = part(document, "offline");

async function ask() {
  const answer = await get(url);
  offline.hidden = answer !== null;
  if (answer?.waiting === false) location.reload();
  else setTimeout(ask, ASK_MS);
}

setTimeout(ask, ASK_MS);
