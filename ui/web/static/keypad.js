// The number keypad, opened by a tap on a score.

import { app, back, open, play, say } from "./app.js";
import { h } from "./dom.js";
import { numeral, scoreSet, scoreStep, typedAfter, typedText, typedValue, within } from "./forms.js";
import { button, figure } from "./parts.js";

/** `last` is the button that fills what is left of the bottom row, if it has one. */
export function keys(press, decimals, last, tap) {
  const key = (label) => button({ label, repeats: true }, () => press(label.replace("−", "-")));
  return h(
    ".keys",
    [..."123"].map(key),
    button({ icon: "erase", name: say("erase"), repeats: true }, () => press("Backspace")),
    [..."456+789−"].map(key),
    button({ label: "±", name: say("sign"), repeats: true }, () => press("±")),
    [..."0.".slice(0, decimals ? 2 : 1)].map(key),
    last && button({ ...last, is: { wide: !decimals } }, tap),
  );
}

/** Somebody else may change the score while the keypad is up. */
function newest(score) {
  const { panels = [], prompt } = app.game?.view ?? {};
  const cells = [app.menu?.prompt, prompt, app.shared.page].flatMap((shown) => shown?.grid?.rows ?? []).flatMap((row) => row.cells ?? []);
  const all = [...panels.flatMap((panel) => panel.scores ?? []), ...cells];
  return all.find((other) => other.change === score.change && other.exact === score.exact) ?? score;
}

export function openKeypad(touched, title) {
  let typed = "";
  const press = (key) => (typed = typedAfter(typed, key, touched.decimals));
  const finish = (action) => () => {
    back();
    play(action);
  };

  function draw() {
    const [score, number, isReady] = [newest(touched), typedValue(typed), /\d/.test(typed)];
    const fits = within(score, number) === number;
    const accept = isReady && fits && finish(scoreSet(score, number));
    const adder = (word, sign, by) => {
      const action = scoreStep(score, by);
      const detail = action && say("makes", { total: numeral(within(score, score.value + by)) });
      const label = isReady ? `${sign} ${Math.abs(by)}` : say(word);
      return button({ label, detail, name: say(word), primary: true }, action && finish(action));
    };
    const adds = score.change && !score.blank;
    const set = { label: isReady ? say("setTo", { n: numeral(number) }) : say("set"), name: say("set") };
    return {
      title,
      detail: !score.blank && say("now", { n: numeral(score.value) }),
      type: (key) => (key === "Enter" ? accept && accept() : press(key)),
      body: h(
        ".keypad",
        h(
          ".card.typed",
          { is: { muted: !typed } },
          figure(typedText(typed) || "0"),
          !fits && !adds && h("small.red", say("limits", { low: numeral(score.low), high: numeral(score.high) })),
        ),
        keys(press, score.decimals),
        score.clear && button({ label: say("blank") }, finish(score.clear)),
        adds && h(".row", adder("subtract", "−", -Math.abs(number)), adder("add", "+", Math.abs(number))),
        button(adds ? set : { label: say("enter"), primary: true }, accept),
      ),
    };
  }
  open({ draw });
}
