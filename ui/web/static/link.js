// The line to the table. It reconnects by itself, and sends a touch again until the table has answered it.

import { compare, guess } from "./clock.js";
import { touchedControl } from "./fingers.js";

const PING_EVERY = 2000;
const PATIENCE = 9000; // for any sign of life, on Wi-Fi that may take 3 s each way
const RESEND_FOR = 30000; // a touch that is older would surprise the table
const FIRST_PINGS = 4;

// A page on plain HTTP has no crypto.randomUUID.
const page = Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("");
const code = new URLSearchParams(location.search).get("code");

/** A path of the table's, as this page asks for it. */
export const address = (path, more) => `${path}?${new URLSearchParams({ ...(code === null ? {} : { code }), page, ...more })}`;

export class Link {
  /** `hear` gets each message, and also { type: "lost" } and { type: "unsure" }. `greeting` gives a new line's query. */
  constructor(hear, greeting) {
    this.hear = hear;
    this.greeting = greeting;
    this.unanswered = new Map();
    this.touches = 0;
    this.failures = 0;
    this.connect();
    setInterval(() => this.ping(), PING_EVERY);
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    addEventListener("online", () => this.wake());
  }

  connect() {
    clearTimeout(this.retry);
    const scheme = location.protocol.replace("http", "ws");
    this.socket = new WebSocket(`${scheme}//${location.host}${address("/live", this.greeting())}`);
    this.socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    this.socket.onclose = () => this.lose();
    this.expect(PATIENCE);
  }

  expect(patience) {
    this.watchdog ??= setTimeout(() => this.lose(), patience);
  }

  relax() {
    clearTimeout(this.watchdog);
    this.watchdog = undefined;
  }

  wake() {
    if (!this.socket) return this.connect();
    if (!this.isOpen) return;
    this.relax();
    this.expect(1000); // after a sleep, a dead line still looks open
    this.ping();
  }

  lose() {
    this.relax();
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
    this.isOpen = false;
    this.retry = setTimeout(() => this.connect(), Math.min(2000, 100 * 2 ** this.failures++));
    this.hear({ type: "lost" });
    // A socket is never told why it was refused. If the code has been renewed, a reload says so.
    if (this.failures > 1) fetch(address("/state")).then(({ status }) => status === 403 && location.reload(), () => {});
  }

  receive(message) {
    this.relax();
    if (message.type === "hello") this.greet(message);
    if (message.type === "pong") {
      compare(message.sent, message.now);
      if (this.pings < FIRST_PINGS) this.ping();
    }
    if (message.type === "played") Object.assign(message, this.settle(message.id, message.answer.refusal ? "refused" : "arrived"));
    this.hear(message);
  }

  greet({ known, now }) {
    Object.assign(this, { isOpen: true, failures: 0, pings: 0 });
    guess(now);
    // A table that has restarted no longer knows which touches it has counted.
    if (!known) this.giveUp(Infinity);
    this.ping();
    this.waiting().forEach((request) => this.send(request));
  }

  giveUp(sentBefore) {
    for (const [id, { at }] of this.unanswered) {
      if (at > sentBefore) continue;
      this.settle(id, "refused");
      this.hear({ type: "unsure" });
    }
  }

  ping() {
    this.giveUp(Date.now() - RESEND_FOR);
    if (!this.isOpen) return;
    this.pings++;
    this.send({ type: "ping", sent: performance.now() });
    this.expect(PATIENCE);
  }

  send(request) {
    if (this.isOpen) this.socket.send(JSON.stringify(request));
  }

  /** The control that was touched shows that this is on its way, and then how it went. */
  play(deed, then) {
    const [request, control] = [{ id: `${++this.touches}`, ...deed }, touchedControl()];
    this.unanswered.set(request.id, { request, then, control, at: Date.now(), sentAt: performance.now() });
    control?.setAttribute("data-touch", "sent");
    this.send(request);
  }

  settle(id, outcome) {
    const { request, then, control, sentAt } = this.unanswered.get(id) ?? {};
    this.unanswered.delete(id);
    if (![...this.unanswered.values()].some((other) => other.control === control)) control?.setAttribute("data-touch", outcome);
    return { request, then, sentAt };
  }

  waiting() {
    return [...this.unanswered.values()].map(({ request }) => request);
  }
}
