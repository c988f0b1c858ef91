// Whether a tap was aimed at what it landed on. The touchscreen does the same in ui/touch/toolkit/fingers.py.
// A control keeps its node for as long as it keeps its meaning: see `patch`.

const SECOND_TAP = 750; // milliseconds in which a tap on the same spot may be a finger's bounce
const GLANCE = 500; // what has been on the screen for less cannot have been aimed at
const FINGERTIP = 30; // pixels

let last = null;
let replaced = [];
let touched = null;

const pressed = (node) => node.getAttribute("aria-pressed") ?? node.getAttribute("aria-checked");
const meaning = (node) => ({ node, pressed: pressed(node), key: node.hasAttribute("data-repeats") && (node.ariaLabel ?? node.textContent) });
const isSame = (was, node) => (was.key && was.key === meaning(node).key) || (was.node === node && was.pressed === pressed(node));
const holds = ({ left, right, top, bottom }, { x, y }) => left <= x && x <= right && top <= y && y <= bottom;

/** Call it before drawing what the table has sent. */
export function noteControls() {
  const controls = [...document.querySelectorAll("button:enabled:not([inert] *)")];
  const at = Date.now();
  replaced = replaced.filter((each) => at - each.at < GLANCE);
  replaced.push({ at, controls: controls.map((node) => ({ ...meaning(node), box: node.getBoundingClientRect() })) });
}

/** What has just been drawn was the answer to this phone's own touch, which its owner was waiting for. */
export function noteOwnDoing() {
  for (const each of replaced) each.isOwn ||= Date.now() - each.at < 100;
}

/** The key of the word that says why it is not meant, if it is not. */
function objection(node, point) {
  const now = Date.now();
  const isSameSpot = last && Math.hypot(point.x - last.point.x, point.y - last.point.y) < FINGERTIP;
  if (isSameSpot && now - last.at < SECOND_TAP && !(node && isSame(last, node))) {
    last.at = now; // a finger that drums on is still not aiming
    return "twice";
  }
  for (const { at, controls, isOwn } of replaced) {
    const was = now - at < GLANCE && (!isOwn || isSameSpot) && controls.findLast(({ box }) => holds(box, point));
    if (was && !(node && isSame(was, node))) return "appeared";
  }
  if (node?.dataset.touch === "sent" && !node.hasAttribute("data-repeats")) return "onItsWay";
}

/** The control that is being touched now, for whatever that sends to mark. */
export const touchedControl = () => touched;

export function watchFingers(root, ignore) {
  let under = null;
  root.addEventListener("pointerdown", ({ target }) => (under = target.closest("button")));
  // A browser sends no click to a control that has gone, or is greyed out, by the time the finger lifts.
  root.addEventListener("pointerup", ({ target, clientX: x, clientY: y }) => {
    const isLost = (under && !under.isConnected) || !target.closest("button:enabled, a, input, label");
    const word = isLost && (objection(null, { x, y }) ?? (under && !under.isConnected && "appeared"));
    if (word) ignore(word);
  });
  const judge = (event) => {
    const node = event.target.closest("button");
    if (!node) return;
    const point = { x: event.clientX, y: event.clientY };
    const isFinger = event.detail > 0; // a keyboard or a screen reader cannot miss
    const word = isFinger && (under && !under.isConnected ? "appeared" : objection(node, point));
    if (word) {
      event.stopPropagation();
      event.preventDefault();
      return ignore(word);
    }
    last = isFinger ? { ...meaning(node), point, at: Date.now() } : null;
    replaced = [];
    touched = node;
    setTimeout(() => (touched = null));
  };
  root.addEventListener("click", judge, true);
}
