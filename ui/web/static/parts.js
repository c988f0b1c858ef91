// The pieces that pages are made of.

import { app, choose, say } from "./app.js";
import { h } from "./dom.js";
import shapes from "./shapes.js";
import { hasArt, picture } from "./stage-art.js";

const HOLD_STEP = 5;
const HOLD_AFTER = 500;
const HOLD_EVERY = 400;
const ELEMENTS = ["fire", "water", "air", "earth"];

/** "stone fire" is its element, and "mask fire" the element in a ring. */
export function icon(name) {
  if (!name) return null;
  if (hasArt(name)) return picture(name, ".icon");
  const words = name.split(" ");
  const element = ELEMENTS.find((each) => each === words[words.length - 1]);
  const [lines, dots] = shapes[element ?? words[0]] ?? [];
  const isMask = words[0] === "mask";
  const transform = isMask && "translate(4.56 4.56) scale(.62)";
  if (!lines && !dots && name !== "ring") return null;
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": "true", is: { [element ?? `icon-${words[0]}`]: true } },
    (isMask || name === "ring") && h("circle", { cx: 12, cy: 12, r: 11.2 }),
    lines && h("path", { d: lines, transform }),
    dots && h("path.dots", { d: dots, transform }),
  );
}

/** With no `tap` it is greyed out. */
export function button({ label, detail, icon: emblem, primary, name, key, is, pressed, repeats, colour }, tap) {
  return h(
    "button.button",
    {
      key: key ?? name ?? label,
      type: "button",
      "aria-label": name,
      "aria-pressed": pressed === undefined ? null : String(pressed),
      "data-repeats": repeats,
      disabled: !tap,
      onclick: tap && (() => tap()),
      is: { primary, short: !emblem && label?.length <= 2, long: label?.length > 16, ...is },
    },
    colour && h("i.swatch", { vars: { colour: `#${colour}` } }),
    icon(emblem),
    (label || detail) && h("span.words", h("b", label), detail && h("small", detail)),
  );
}

/** One that neither acts nor opens is greyed out. */
export function choiceButton(choice, pick = choose) {
  const { actions, opens, selected, label } = choice;
  const spec = { ...choice, key: `${label} ${actions} ${opens}`, pressed: selected || undefined };
  return button(spec, (actions || opens) && (() => pick(choice)));
}

/** Something drawn its own way, which can be touched if there is a `tap`. */
export function target(classes, props, tap, ...children) {
  const { name, ...rest } = props;
  if (!tap) return h(classes, rest, children);
  return h(`button${classes}`, { ...rest, type: "button", "aria-label": name, onclick: () => tap() }, children);
}

/** A plus or a minus: a tap is 1, and holding steps by 5. */
export function stepper(name, sign, step) {
  return h(
    "button.stepper",
    {
      key: sign,
      type: "button",
      "aria-label": say(sign < 0 ? "less" : "more", { name }),
      "data-repeats": true,
      disabled: !step,
      onclick: ({ currentTarget: node, detail }) => (node.hasHeld && detail) || step(sign),
      onpointerdown: hold,
      oncontextmenu: (event) => event.preventDefault(),
      onhold: step && (() => step(sign * HOLD_STEP)),
    },
    icon(sign < 0 ? "minus" : "plus"),
  );
}

function hold({ currentTarget: node, pointerId, button: mouseButton }) {
  if (mouseButton) return;
  let timer;
  const repeat = () => {
    if (!node.isConnected || !node.onhold || !app.isOnline) return;
    node.hasHeld = true;
    node.onhold();
    app.draw();
    timer = setTimeout(repeat, HOLD_EVERY);
  };
  const endings = ["pointerup", "pointercancel", "blur"];
  const end = (event) => {
    if (event.type !== "blur" && event.pointerId !== pointerId) return;
    clearTimeout(timer);
    endings.forEach((type) => removeEventListener(type, end));
  };
  node.hasHeld = false;
  timer = setTimeout(repeat, HOLD_AFTER);
  endings.forEach((type) => addEventListener(type, end));
}

/** A token that bears a number is counted only from two, and with a sign, so that the two are not confused. */
export function tally({ icon: emblem = "", count, label }) {
  const worth = emblem.match(/\d$/)?.[0];
  return h(
    "span.tally",
    { role: "img", "aria-label": `${label}: ${count}`, title: label },
    worth ? h("span.token", `+${worth}`) : icon(emblem),
    h("b", worth ? count > 1 && `×${count}` : count),
  );
}

/** A number that shrinks to the room it has. */
export function figure(text) {
  return h("span.figure", h("b", { vars: { characters: Math.max(2, text.length) } }, text));
}
