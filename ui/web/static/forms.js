// Fills in the View's blanks, as companion/rules/view/forms.py does for the other screens.

const MOST_DIGITS = 7;
const LONGEST_SUM = 60;

const tidy = (number) => Number(number.toFixed(6)) || 0; // adding floats leaves noise
export const fill = (template, words) => (template ?? "").split("{}").join(words);
const withSign = (number) => (number < 0 ? `${number}` : `+${number}`);

export const within = ({ low, high }, value) => Math.max(low, Math.min(high, tidy(value)));
export const numeral = (number) => String(typeof number === "number" ? tidy(number) : number).replace("-", "−");
export const signed = (number) => numeral(withSign(number));

export function formAction(form, picked) {
  return fill(form.template, picked.map((index) => form.options[index].words ?? "").join(" "));
}

export function scoreStep(score, by) {
  const step = tidy(within(score, score.value + by) - score.value);
  return step ? fill(score.change, withSign(step)) : "";
}

export function scoreSet(score, value) {
  return fill(score.exact, value) || scoreStep(score, value - score.value);
}

export function entryWith({ fields }, values, index, wanted) {
  const value = within(fields[index], wanted);
  const yields = (field) => value && fields[index].sole && field.sole;
  return fields.map((field, place) => (place === index ? value : yields(field) ? 0 : values[place]));
}

/** None until enough has been entered. */
export function entryActions({ template, fields = [], least, before = [], after = [] }, values) {
  const parts = fields.flatMap((field, index) =>
    values[index] === field.left_out ? [] : fill(field.words, field.signed ? withSign(values[index]) : values[index]),
  );
  return parts.length < least ? [] : [...before, ...(template ? [fill(template, parts.join(" "))] : parts), ...after];
}

/** A phone's keyboard curls its quotes, and the table reads those as straight ones. */
export function typedAction(typed, text) {
  return fill(typed.template, `"${text.trim().replace(/["“”„‟]/g, '""')}"`);
}

/** A number, or a sum such as 6+6-2, once this key of a keypad is pressed. */
export function typedAfter(typed, key, decimals) {
  const [, before, term] = typed.match(/^(.*?)([\d.]*)$/);
  const bare = (sum) => sum.replace(/^\+/, "");
  if (key === "Backspace") return typed.slice(0, -1);
  if (typed.length >= LONGEST_SUM) return typed;
  if (key === "±") return bare(before.replace(/[+-]$/, "") + (before.endsWith("-") ? "+" : "-") + term);
  if (key === "+" || key === "-") return typed === "-" && key === "-" ? "" : bare(typed.replace(/[+.-]+$/, "") + key);
  if (/^[.,]$/.test(key) && decimals && !term.includes(".")) return `${before}${term || 0}.`;
  return /^\d$/.test(key) && term.length < MOST_DIGITS ? before + term.replace(/^0$/, "") + key : typed;
}

const terms = (typed) => typed.match(/-?\d[\d.]*/g) ?? [];
export const typedValue = (typed) => tidy(terms(typed).reduce((sum, term) => sum + Number(term), 0));

/** A sum is followed by what it makes. */
export const typedText = (typed) => typed.replaceAll("-", "−") + (terms(typed)[1] ? ` = ${numeral(typedValue(typed))}` : "");
