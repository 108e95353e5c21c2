/** The two ways to the server. Each passes on what it hears, and heals by itself. */

import { request } from "../../site/requests.js";

const DEAD_SOCKET_MS = 8000;
const LONGEST_RETRY_MS = 3000;
const POLL_TIMEOUT_MS = 4000;
const POLL_RETRY_MS = 700;
const SOCKET_SIGNED_OUT = 4401;
const HTTP_SIGNED_OUT = 401;
const SOCKET_UNAVAILABLE = 1013;
const HTTP_UNAVAILABLE = 503;

/**
 * @typedef {object} Ear
 * @property {(message: any) => void} hear
 * @property {() => void} signedOut
 * @property {() => void} unavailable The server answers, but its database does not.
 */

export class SocketLink {
  heardAt = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #openedAt = 0;
  #failures = 0;
  #retry = 0;
  #ear;
  #onChange;

  /**
   * @param {Ear} ear
   * @param {() => void} onChange The socket has opened or closed.
   */
  constructor(ear, onChange) {
    this.#ear = ear;
    this.#onChange = onChange;
  }

  connect() {
    this.#drop();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    this.#openedAt = Date.now();
    try {
      this.#socket = new WebSocket(`${scheme}://${location.host}/ws/play/`);
    } catch {
      // A managed browser can forbid sockets outright.
      return;
    }
    this.#socket.onopen = this.#onChange;
    this.#socket.onmessage = (event) => {
      this.heardAt = Date.now();
      this.#failures = 0;
      this.#ear.hear(JSON.parse(event.data));
    };
    this.#socket.onclose = (event) => {
      if (event.code === SOCKET_UNAVAILABLE) this.#ear.unavailable();
      if (event.code === SOCKET_SIGNED_OUT) this.#ear.signedOut();
      else this.#retryLater();
    };
  }

  /** A network can swallow everything without closing the socket. */
  replaceIfDead() {
    const silence = Date.now() - Math.max(this.heardAt, this.#openedAt);
    if (this.#socket && silence > DEAD_SOCKET_MS) this.connect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #retryLater() {
    this.#drop();
    // At random, so that a whole class does not come back at the same moment.
    const limit = Math.min(300 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.connect(), limit * (0.5 + Math.random() / 2));
    this.#onChange();
  }

  #drop() {
    clearTimeout(this.#retry);
    this.heardAt = 0;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}

export class HttpLink {
  hasFailed = false;
  #isPolling = false;
  #answeredAt = 0;
  #ear;

  /** @param {Ear} ear */
  constructor(ear) {
    this.#ear = ear;
  }

  /**
   * Sends heartbeats back to back. The server holds each answer until it has news.
   * @param {() => object | null} nextPing Null ends the polling.
   */
  async poll(nextPing) {
    if (this.#isPolling) return;
    this.#isPolling = true;
    for (let ping = nextPing(); ping; ping = nextPing()) {
      await this.send(ping);
      if (this.hasFailed) await new Promise((resolve) => setTimeout(resolve, POLL_RETRY_MS));
    }
    this.#isPolling = false;
  }

  /** @param {object} message */
  async send(message) {
    const options = { method: "POST", body: JSON.stringify(message) };
    const sentAt = Date.now();
    const answer = await request("/play/poll/", options, POLL_TIMEOUT_MS);
    if (answer?.status === HTTP_SIGNED_OUT) this.#ear.signedOut();
    if (answer?.status === HTTP_UNAVAILABLE && answer.text === "[]") this.#ear.unavailable();
    // A school's filter can answer in the server's place, with a page of its own.
    const isOurs = answer?.status === 200 && answer.text.startsWith("[");
    if (isOurs) this.#answeredAt = Date.now();
    // A request that gives up late says nothing, if another has got through since.
    this.hasFailed = !isOurs && this.#answeredAt <= sentAt;
    if (isOurs) for (const each of JSON.parse(answer.text)) this.#ear.hear(each);
  }
}
