// Draws the page that the moment calls for.

import { WATCH, app, back, lasts, say, tell, walking } from "./app.js";
import { tableNow } from "./clock.js";
import { h, patch } from "./dom.js";
import { watchFingers } from "./fingers.js";
import { SLOW, followFrame, greeting, hear, tellTable } from "./hearing.js";
import { keepHistory, watchHistory } from "./history.js";
import { Link } from "./link.js";
import { sharedPage } from "./menus.js";
import { backButton, gameMenu, noGame, seats } from "./pages.js";
import { icon } from "./parts.js";
import { recallPlace } from "./seating.js";
import { countdown } from "./strip.js";
import { coveringPrompt, table } from "./table.js";
import { fitToScreen, television } from "./television.js";

const FLASHES = { TIME_UP: "red", TICK: "red", SCAN: "green" };

const root = document.getElementById("app");
const places = []; // how far the page at each depth was scrolled
let shown = {};
let redraw;

function sending() {
  const [oldest] = app.link.unanswered.values();
  if (oldest) return !lasts(oldest.sentAt + SLOW) && h("span.pill.warns.sending", say("sending", { n: app.link.unanswered.size }));
  return lasts(app.arrivedUntil) && h("span.pill.arrived", say("arrived"));
}

function pills() {
  const [{ game }, frame] = [app, app.frames[app.table]];
  return h(
    ".pills",
    { role: "status" },
    frame && !app.isOnline && h("span.pill.warns", say(app.isFull ? "full" : "offline")),
    frame?.unsaved && h("span.pill.fails", say("unsaved")),
    frame?.repaired && h("span.pill.warns", say("repaired")),
    game?.paused && !game.awaitsStart && !game.view.ending && !shown.showsAll && h("span.pill.paused", say("paused")),
    sending(),
  );
}

/** With `subject`, which changes when it is to be read from its top again. */
function topPage() {
  const [page, { page: shared, depth }, steps] = [app.pages.at(-1), app.shared, walking()];
  const isLeaving = steps.reduce((left, step) => left + (step.to ? 1 : -(step.back ?? 0)), depth) <= 0 && depth > 0;
  if (page) {
    const drawn = page.path ? gameMenu(page) : page.draw();
    return { ...drawn, canClose: true, subject: [page.openedAt, page.path, drawn.isLoading] };
  }
  if (app.seat === WATCH) return { ...television(), subject: WATCH };
  if (shared && !isLeaving) return { ...sharedPage(shared), canClose: depth > 0, subject: shared.id.split(" ")[0] };
  if (steps.some((step) => step.to)) return { isLoading: true, canClose: true };
  if (!app.game && !app.room.some(({ id }) => id)) return noGame();
  if (!app.game || app.seat === null) return seats();
  return { ...table(), subject: [app.seat, coveringPrompt()?.id] };
}

function screen() {
  shown = {};
  if (!app.frames[app.table]) return h("main.notice", icon("ether"), h("h1", app.isFull ? say("full") : "Tableside"));
  shown = topPage();
  const { title, detail, body, foot, tools, canClose, isWatching, isLoading, subject } = shown;
  return h(
    ".screen",
    { is: { offline: !app.isOnline, watching: isWatching, opened: !shown.isWide }, "aria-busy": isLoading && "true" },
    h(
      "header",
      canClose && backButton(),
      h(".lines", h("h1", title ?? "…"), detail && h("p", detail)),
      tools ?? (app.game && countdown({ isSmall: true })),
    ),
    h("main", { key: JSON.stringify([app.game?.scene, depthNow(), subject]), tabindex: "0" }, body),
    foot && h("footer", foot),
  );
}

const depthNow = () => app.shared.depth + app.pages.length;
const scrollers = () => [...root.querySelectorAll("main, .grid")];

/** A page that is come back to is where it was left. */
function keepPlace(draw) {
  const main = root.querySelector("main");
  if (main?.depth !== undefined && main.childNodes.length) {
    places[main.depth] = { key: main.drawn.props.key, at: scrollers().map((node) => [node.scrollLeft, node.scrollTop]) };
  }
  draw();
  const now = root.querySelector("main");
  if (now === main) return;
  now.depth = depthNow();
  places.length = now.depth + 1;
  const place = places[now.depth];
  if (place && place.key === now.drawn.props.key) scrollers().forEach((node, index) => node.scrollTo(...(place.at[index] ?? [0, 0])));
  else root.querySelector("tr.focus")?.scrollIntoView({ block: "nearest" });
  root.querySelector("input:not([type=file])")?.focus();
}

app.draw = () => {
  app.now = tableNow();
  app.redraws = [];
  followFrame();
  tellTable();
  const { word, flash } = app;
  const layers = h(
    "",
    screen(),
    pills(),
    word && lasts(word.until) && h("p.word", { role: "alert", is: { refusal: word.isBad } }, word.text),
    flash && lasts(flash.until) && h(`.flash.${FLASHES[flash.sound] ?? "gold"}`),
  );
  keepPlace(() => patch(root, layers.children));
  if (!walking().length) keepHistory(depthNow());
  if (shown.isWatching) fitToScreen(root);
  clearTimeout(redraw);
  if (app.redraws.length) redraw = setTimeout(app.draw, Math.ceil(Math.min(...app.redraws) - tableNow()));
};

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = /^([\d.,+-]|Backspace)$/.test(event.key) || (event.key === "Enter" && !event.target.closest("button"));
  if (event.key === "Escape") back();
  else if (isTyping && shown.type) shown.type(event.key);
  else return;
  event.preventDefault();
  document.activeElement.blur();
  app.draw();
}

// Only a secure page may keep the screen awake, and the table's is plain HTTP unless it is on this very machine.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

recallPlace();
app.link = new Link(hear, greeting);
watchFingers(root, (why) => {
  tell(say(why));
  app.draw();
});
watchHistory((steps) => {
  if (steps) back(steps);
  app.draw();
});
addEventListener("click", () => app.draw());
addEventListener("resize", () => app.draw());
addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
app.draw();
