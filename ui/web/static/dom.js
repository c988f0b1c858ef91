// Draws by mending the page in place, so that a button stays under its finger while others play.
// Text only ever goes into text nodes and attributes: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";
const SVG_TAGS = new Set(["svg", "path", "circle"]);

/** h("button.wide", { onclick }, ...children). Without an object first, all that follows is children. */
export function h(selector, ...rest) {
  const first = rest[0];
  const props = first && first.constructor === Object && !first.selector ? rest.shift() : {};
  const children = rest.flat(Infinity).filter((child) => child || child === 0);
  return { selector, props, children: children.map((child) => (child.selector ? child : text(child))) };
}

function text(value) {
  return { selector: "#text", props: {}, text: String(value) };
}

function create({ selector }) {
  const tag = selector.split(".")[0] || "div";
  if (tag === "#text") return document.createTextNode("");
  return SVG_TAGS.has(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function setAttribute(node, name, value) {
  if (value === undefined || value === null || value === false || (value === "" && name !== "alt")) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

function update(node, wanted) {
  const before = node.drawn?.props ?? {};
  node.drawn = wanted;
  if (wanted.selector === "#text") {
    if (node.data !== wanted.text) node.data = wanted.text;
    return;
  }
  const { key, is = {}, vars = {}, ...props } = wanted.props;
  const classes = [...wanted.selector.split(".").slice(1), ...Object.keys(is).filter((name) => is[name])];
  setAttribute(node, "class", classes.join(" "));
  for (const name in vars) if (vars[name] !== before.vars?.[name]) node.style.setProperty(`--${name}`, vars[name]);
  for (const name in { ...before, ...props }) {
    if (name.startsWith("on")) node[name] = props[name] || null;
    else if (!["key", "is", "vars"].includes(name) && props[name] !== before[name]) setAttribute(node, name, props[name]);
  }
  patch(node, wanted.children);
}

/** A node is kept for a child with the same selector and key. Any other is replaced, which drops a touch on it. */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const same = spare.findIndex(({ drawn }) => drawn?.selector === child.selector && drawn.props.key === child.props.key);
    return same < 0 ? create(child) : spare.splice(same, 1)[0];
  });
  spare.forEach((node) => node.remove());
  nodes.forEach((node, place) => {
    update(node, children[place]);
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}
