// Fills in the View's blanks, as companion/rules/forms.py does for the other screens.

const MOST_DIGITS = 7;

const fill = (template, words) => (template ?? "").split("{}").join(words);
const withSign = (number) => (number < 0 ? `${number}` : `+${number}`);

export const within = ({ low, high }, value) => Math.max(low, Math.min(high, value));
export const numeral = (number) => String(number).replace("-", "−");
export const signed = (number) => numeral(withSign(number));

export function formAction(form, picked) {
  return fill(form.template, picked.map((index) => form.options[index].words ?? "").join(" "));
}

export function scoreStep(score, by) {
  const step = within(score, score.value + by) - score.value;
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

/** The digits and sign once this key of a keypad is pressed. */
export function typedAfter(typed, key) {
  const [sign, digits] = [typed.startsWith("-") ? "-" : "", typed.replace("-", "")];
  if (key === "Backspace") return typed.slice(0, -1);
  if (key === "-") return sign ? digits : `-${digits}`;
  return /^\d$/.test(key) && digits.length < MOST_DIGITS ? sign + digits.replace(/^0+/, "") + key : typed;
}

export const typedValue = (typed) => Number(typed) || 0;
