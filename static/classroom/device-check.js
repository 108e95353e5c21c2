/** Finds out whether WebSockets get through from this device. */

import { part } from "../site/dom.js";

const TIMEOUT_MS = 8000;
const SIGNED_OUT = 4401;

/**
 * Opening is not enough, since a filter may allow that and then drop what follows. The server's
 * first word is a message to a student who is signed in, and a close code to anyone else.
 * @returns {Promise<boolean>}
 */
function hearsFromServer() {
  const scheme = location.protocol === "https:" ? "wss" : "ws";
  const socket = new WebSocket(`${scheme}://${location.host}/ws/play/`);
  const heard = new Promise((resolve) => {
    socket.addEventListener("message", () => resolve(true));
    socket.addEventListener("close", (event) => resolve(event.code === SIGNED_OUT));
    setTimeout(() => resolve(false), TIMEOUT_MS);
  });
  return heard.finally(() => socket.close());
}

hearsFromServer().then((isHeard) => {
  part(document, "testing").hidden = true;
  part(document, isHeard ? "passed" : "blocked").hidden = false;
});
