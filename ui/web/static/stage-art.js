// The pictures, and the keeping of time for whatever moves. The movements themselves are in stage.css.

import { tableNow } from "./clock.js";
import { h } from "./dom.js";
import { PICTURES } from "./repertoire.js";

const held = new Map(); // a browser fetches a picture anew once nothing refers to it
let isDue = false;

export const hasArt = (name) => PICTURES.includes(name);

export function picture(name, classes = "", props = {}) {
  const src = `/static/art-${name.replaceAll(" ", "-")}.svg`;
  if (!held.has(src)) held.set(src, Object.assign(new Image(), { src }));
  return h(`img.art${classes}`, { src, alt: "", draggable: "false", ...props });
}

/** Props for what moves from this moment of the table's clock. However often it is drawn, it moves only then. */
export function from(moment) {
  if (!isDue) queueMicrotask(keepTime);
  isDue = true;
  return { key: moment, "data-from": moment };
}

function keepTime() {
  isDue = false;
  for (const node of document.querySelectorAll("[data-from]")) {
    if (node.isTimed) continue;
    node.isTimed = true;
    if (node.matches(".flying")) aim(node);
    const start = performance.now() + Number(node.dataset.from) - tableNow();
    for (const animation of node.getAnimations({ subtree: true })) animation.startTime = start;
  }
}

/** A piece flies from the middle of the stage to where it belongs. */
function aim(node) {
  const stage = document.querySelector(".race, .told-over, .overview") ?? document.body;
  const [start, end] = [stage, node].map((each) => each.getBoundingClientRect());
  node.style.setProperty("--x", `${start.x + start.width / 2 - end.x - end.width / 2}px`);
  node.style.setProperty("--y", `${start.y + start.height / 2 - end.y - end.height / 2}px`);
}
