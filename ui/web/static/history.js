// The browser's Back closes one page. Each open page has an entry in the browser's history, all at one address.

let entered = history.state?.depth ?? 0;
let isGoingBack = false;

/** Call it with the number of open pages, whenever that is settled. */
export function keepHistory(depth) {
  if (isGoingBack) return;
  while (entered < depth) history.pushState({ depth: ++entered }, "");
  if (entered === depth) return;
  isGoingBack = true;
  history.go(depth - entered);
}

/** `back` is given how many pages to close, which may be none. */
export function watchHistory(back) {
  addEventListener("popstate", ({ state }) => {
    const steps = isGoingBack ? 0 : entered - (state?.depth ?? 0);
    entered = state?.depth ?? 0;
    isGoingBack = false;
    back(Math.max(0, steps));
  });
}
