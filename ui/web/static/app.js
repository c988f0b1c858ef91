// What this phone knows and has open, and the few things that a touch can do.

export const WATCH = "watch";
const LONG_AGO = 60000;

export const app = {
  link: null,
  words: {},
  language: "",
  languages: {},
  isOnline: false,
  isFull: false,
  room: [], // a few words on each table
  table: 1,
  frames: {}, // the newest picture of this table, or on a television of each, by its number
  game: null, // of this table
  shownSince: 0, // when its revision came
  seat: null, // a number, WATCH, or null until one is chosen
  watchesAll: true,
  shared: { depth: 0 }, // the top page of the menus, which the table keeps for this phone
  pages: [], // opened on top of those, each { draw } or, for a menu of the game's, { path, amends? }
  menu: null,
  ownChange: null,
  word: null, // to this phone alone
  flash: null,
  now: 0,
  redraws: [],
  draw() {},
};

export function say(key, values = {}) {
  return (app.words[key] ?? "").replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

/** Whether a moment on the table's clock is still to come. If so, the page is drawn again then. */
export function before(moment) {
  if (moment > app.now && moment < Infinity) app.redraws.push(moment);
  return moment > app.now;
}

/** The same on the phone's own clock, which does not go back when the table restarts. */
export const lasts = (until) => before(app.now + until - performance.now());

/** Milliseconds to a deadline on the game's clock. The page is drawn again when its digits change. */
export function timeLeft(deadline) {
  const { zero, stands } = app.game.clock;
  const left = Math.max(0, deadline - (stands ?? app.now - zero));
  if (left && stands === undefined) before(app.now + (left % 1000 || 1000));
  return left;
}

export function tell(text, { isBad = false, lasting = isBad ? 5000 : 3000 } = {}) {
  app.word = { text, isBad, until: performance.now() + lasting };
}

export const refuse = (reason) => tell(reason, { isBad: true });

const since = (moment) => Math.max(0, Math.min(1e12, Date.now() - moment));

export function showGame(game) {
  if (!game || app.game?.id !== game.id) app.shownSince = Date.now() - LONG_AGO;
  else if (game.view.revision !== app.game.view.revision) app.shownSince = Date.now();
  app.game = game;
}

/** A touch goes with what it was made on: companion/table/touches.py judges it. `then` is called if it is accepted. */
export function send(touch, then) {
  const { id, view } = app.game;
  const menus = app.pages.filter((page) => page.path);
  const made = { revision: view.revision, shown_for: since(app.shownSince) };
  if (menus.length) {
    const { path: menu, amends } = menus.at(-1);
    Object.assign(made, { menu, amends, took: since(menus[0].openedAt), round: touch.round ?? view.round });
  }
  app.word = null;
  app.link.play({ type: "play", game: id, ...touch, ...made }, then);
}

/** A step through the shared menus. */
export function walk(step, then) {
  app.word = null;
  app.link.play({ type: "walk", game: app.game?.id ?? "", ...step }, then);
}

export const walking = () => app.link.waiting().filter(({ type }) => type === "walk");
const isInSharedMenus = () => app.shared.page && !app.pages.some((page) => page.path);

export function play(...actions) {
  if (actions[0]) choose({ actions });
}

/** A quiet question is answered on the panels, and those answers pass with it. */
export function answersQuietly({ actions }) {
  const asked = app.game.view.prompt;
  return asked?.quiet && !asked.optional && asked.choices?.some((other) => `${other.actions}` === `${actions}`);
}

export function choose({ actions, opens, round, own, isCell }, question, then) {
  if (own) return open({ path: own[0], amends: own[1] && Number(own[1]) });
  if (isInSharedMenus()) return walk({ on: app.shared.page.id, actions, opens }, then);
  question ??= answersQuietly({ actions }) ? app.game.view.prompt.id : null;
  if (actions) send({ actions, round, question }, opens ? undefined : then);
  if (opens) open({ path: opens, isCell });
}

export function open(page) {
  app.pages.push(Object.assign(page, { openedAt: Date.now() }));
}

export function back(steps = 1) {
  const own = app.pages.splice(-steps).length;
  if (own < steps && (app.shared.depth || walking().length)) walk({ back: steps - own });
}

export const closePages = () => back(100);

export function panelOf(seat) {
  return app.game.view.panels.find((panel) => panel.seat === seat || panel.teammates?.includes(seat));
}

export const ownPanel = () => (typeof app.seat === "number" ? panelOf(app.seat) : undefined);

export function colourOf(seat) {
  const code = app.game.colours[seat];
  return code && `#${code}`;
}

/** This phone's last change of a score, unless it has been undone. */
export function ownChange() {
  const change = app.ownChange;
  return change && change.game === app.game?.id && change.depth <= app.game.depth && !app.game.view.ending ? change : null;
}
