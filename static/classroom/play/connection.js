/** The browser's side of docs/protocol.md: it resends, by any way that works, until it has an answer. */

import { HttpLink, SocketLink } from "./links.js";

/** @import { MoveMessage, Picture } from "./types.js" */

const TICK_MS = 250;
const HEARTBEAT_MS = 1500;
// After this much silence on the socket, HTTP is used as well.
const DOUBT_MS = 2500;
const OFFLINE_MS = 4500;

/**
 * @typedef {object} Listener
 * @property {(message: Picture) => void} show
 * @property {(trouble: "offline" | "unavailable" | null) => void} connection
 * @property {(message: MoveMessage) => void} waiting A move is on its way.
 * @property {(answer: {type: string} | null) => void} answered With null if the student has left its table.
 * @property {(reason: string) => void} refused
 * @property {() => void} signedOut
 */

export class Connection {
  /** @type {{table: number | null, version: number | null, revision: number}} */
  #seen = { table: null, version: null, revision: -1 };
  /** @type {MoveMessage | null} */
  #unanswered = null;
  #heardAt = Date.now();
  #beatAt = 0;
  /** A crowded server asks for no heartbeat until then. */
  #restsUntil = 0;
  /** When the server last said that it cannot save. */
  #unavailableAt = 0;
  #listener;
  #socket;
  #http;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    const unavailable = () => (this.#unavailableAt = Date.now());
    const ear = { hear: this.#hear.bind(this), signedOut: listener.signedOut, unavailable };
    this.#http = new HttpLink(ear);
    this.#socket = new SocketLink(ear, () => this.#beat());
    this.#socket.connect();
    this.#beatAt = Date.now();
    setInterval(() => this.#tick(), TICK_MS);
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  /** @param {object} move */
  move(move) {
    const { table, version } = this.#seen;
    this.send({ type: "move", id: requestId(), table, version, move });
  }

  /** @param {MoveMessage} message The server makes it once, however often it is sent. */
  send(message) {
    if (this.#unanswered) return;
    this.#unanswered = message;
    this.#restsUntil = Math.min(this.#restsUntil, Date.now());
    this.#listener.waiting(message);
    this.#sendMove();
  }

  /**
   * Time at rest is no silence.
   * @param {number} moment
   */
  #since(moment) {
    return Date.now() - Math.max(moment, this.#restsUntil);
  }

  get #doubtsSocket() {
    return !this.#socket.heardAt || this.#since(this.#socket.heardAt) > DOUBT_MS;
  }

  get #ping() {
    return { type: "ping", ...this.#seen };
  }

  #tick() {
    const sinceBeat = this.#since(this.#beatAt);
    // A device that slept has heard nothing for long too, whether or not it says that it woke.
    const isSilent = this.#since(this.#heardAt) > OFFLINE_MS;
    if (sinceBeat >= HEARTBEAT_MS && isSilent) this.#wake();
    else if (sinceBeat >= HEARTBEAT_MS) this.#beat();
    const isOffline = isSilent || (this.#doubtsSocket && this.#http.hasFailed);
    if (Date.now() - this.#unavailableAt < OFFLINE_MS) this.#listener.connection("unavailable");
    else this.#listener.connection(isOffline ? "offline" : null);
  }

  #wake() {
    // A poll that was lost may hang until its time is up, so this one goes beside it.
    if (this.#doubtsSocket) this.#http.send(this.#ping);
    this.#beat();
  }

  #beat() {
    this.#beatAt = Date.now();
    this.#socket.replaceIfDead();
    this.#socket.send(this.#ping);
    this.#sendMove();
    this.#http.poll(() => (this.#doubtsSocket ? this.#ping : null));
  }

  #sendMove() {
    if (!this.#unanswered) return;
    this.#socket.send(this.#unanswered);
    if (this.#doubtsSocket) this.#http.send(this.#unanswered);
  }

  /** @param {any} message */
  #hear(message) {
    this.#heardAt = Date.now();
    if (message.type === "view" || message.type === "lobby") {
      this.#see(message);
    } else if (message.unavailable || message.code === "unavailable") {
      // That is no answer to a move, which goes out again with the next beat.
      this.#unavailableAt = Date.now();
    } else if (message.type === "pong") {
      this.#unavailableAt = 0;
      if (message.rest_seconds && !this.#unanswered) this.#restsUntil = Date.now() + 1000 * message.rest_seconds;
    } else if (this.#unanswered && message.id === this.#unanswered.id) {
      if (message.code !== "too_fast") this.#settle(message);
      if (message.type === "refused") this.#listener.refused(message.message);
    }
  }

  /** @param {any} message */
  #see(message) {
    const { table = null, version = null, revision } = message;
    // With two ways open, an old picture can overtake a new one.
    const isOld = table === this.#seen.table && version < (this.#seen.version ?? 0);
    if (isOld) return;
    this.#seen = { table, version, revision };
    if (this.#unanswered && this.#unanswered.table !== table) this.#settle(null);
    this.#listener.show(message);
  }

  /** @param {{type: string} | null} answer */
  #settle(answer) {
    this.#unanswered = null;
    this.#listener.answered(answer);
  }
}

// Pages on plain HTTP have no crypto.randomUUID.
function requestId() {
  const numbers = crypto.getRandomValues(new Uint32Array(3));
  return [...numbers].map((number) => number.toString(36)).join("-");
}
