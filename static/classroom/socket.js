/** The browser's side of docs/protocol.md: it reconnects and resends until it has an answer. */

const HEARTBEAT_MS = 2500;
// Beats without a word from the server, after which the socket counts as dead.
const SILENT_BEATS = 3;
const LONGEST_RETRY_MS = 3000;
const SIGNED_OUT = 4401;

/**
 * @typedef {import("../games/board.js").TableMessage<any>} TableMessage
 * @typedef {{type: "lobby", session_ended: boolean}} LobbyMessage
 * @typedef {object} Listener
 * @property {(message: TableMessage | LobbyMessage) => void} show
 * @property {(isOnline: boolean) => void} connection
 * @property {(isWaiting: boolean) => void} waiting A move is on its way.
 * @property {(reason: string) => void} refused
 * @property {() => void} signedOut
 */

export class PlaySocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{table: number | null, version: number | null}} */
  #seen = { table: null, version: null };
  /** @type {{id: string, table: number | null} | null} */
  #unanswered = null;
  #silentBeats = 0;
  #failures = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.#beat(), HEARTBEAT_MS);
  }

  /** @param {object} move */
  move(move) {
    if (this.#unanswered) return;
    const message = { type: "move", id: requestId(), ...this.#seen, move };
    this.#unanswered = message;
    this.#listener.waiting(true);
    this.#send(message);
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}/ws/play/`);
    this.#socket = socket;
    this.#silentBeats = 0;
    socket.onopen = () => this.#send(this.#unanswered);
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      if (event.code === SIGNED_OUT) this.#listener.signedOut();
      else this.#reconnect();
    };
  }

  #reconnect() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#listener.connection(false);
    // At random, so that a whole class does not knock at the same moment.
    const limit = Math.min(300 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    setTimeout(() => this.#connect(), limit * (0.5 + Math.random() / 2));
  }

  #beat() {
    if (++this.#silentBeats > SILENT_BEATS) {
      this.#reconnect();
      return;
    }
    this.#send({ type: "ping", ...this.#seen });
    this.#send(this.#unanswered);
  }

  /** @param {any} message */
  #receive(message) {
    this.#silentBeats = 0;
    if (message.type === "view" || message.type === "lobby") {
      this.#failures = 0;
      this.#listener.connection(true);
      this.#seen = { table: message.table ?? null, version: message.version ?? null };
      if (this.#unanswered && this.#unanswered.table !== this.#seen.table) this.#settle();
      this.#listener.show(message);
    } else if (this.#unanswered && message.id === this.#unanswered.id) {
      // "unavailable" is no answer: the move goes out again with the next beat.
      if (message.code !== "unavailable") this.#settle();
      if (message.type === "refused") this.#listener.refused(message.message);
    }
  }

  #settle() {
    this.#unanswered = null;
    this.#listener.waiting(false);
  }

  /** @param {object | null} message */
  #send(message) {
    if (message && this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
    }
  }
}

// Pages on plain HTTP have no crypto.randomUUID.
function requestId() {
  const numbers = crypto.getRandomValues(new Uint32Array(3));
  return [...numbers].map((number) => number.toString(36)).join("-");
}
