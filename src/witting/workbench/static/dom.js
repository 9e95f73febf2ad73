// Describing elements, and bringing the page into line with a description.
// Text only ever becomes a text node, so a name that holds HTML shows as it was written.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected", "open"]);
/** Elements are painted last, when they have their sizes. */
const unpainted = [];

/** An element. `tag` may end in classes, as in "button.small"; false and null children are left out. */
export function h(tag, props, ...children) {
  const [name, ...classes] = tag.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { name, props: { ...props, class: all || null }, children: listed(children) };
}

/** Update an element's children in place, which keeps focus, scrolling and half-typed text. */
export function render(parent, ...children) {
  patch(parent, listed(children));
  for (const node of unpainted.splice(0)) node.props.paint?.(node);
}

function listed(children) {
  return children.flat(Infinity).filter((child) => child != null && child !== false);
}

function patch(parent, children) {
  const keyed = new Map();
  for (const node of parent.children) if (node.props?.key != null) keyed.set(node.props.key, node);
  const wanted = new Set(children.map((child) => child.props?.key));
  for (const [key, node] of keyed) if (!wanted.has(key)) node.remove();
  children.forEach((child, index) => {
    const here = parent.childNodes[index];
    const key = child.props?.key;
    let node = key != null ? keyed.get(key) : here?.props?.key == null ? here : null;
    if (node?.nodeName.toLowerCase() !== (child.name ?? "#text")) node = create(parent, child);
    if (node !== here) parent.insertBefore(node, here ?? null);
    if (child.name) update(node, child);
    else if (node.data !== String(child)) node.data = child;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function create(parent, { name }) {
  if (!name) return document.createTextNode("");
  return name === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, name) : document.createElement(name);
}

function update(node, { props, children }) {
  const before = node.props ?? {};
  node.props = props;
  patch(node, children);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (value === before[name] || name === "key") continue;
    if (name === "paint") unpainted.push(node);
    else if (name.startsWith("on")) node[name] = value ?? null;
    else if (name === "style") node.style.cssText = value ?? "";
    else if (PROPERTIES.has(name)) node[name] = value ?? "";
    else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

const ICONS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5 3v10M11 3v10",
  back: "M12 4L7 8l5 4zM4 4v8",
  step: "M4 4l5 4-5 4zM12 4v8",
  reset: "M3 8a5 5 0 1 0 1.6-3.7M4 1.8v3h3",
  fork: "M4 2v12M4 10c0-4 8-1 8-6M10 5.5l2-2 2 2",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  fit: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  left: "M13 11a5 4 0 1 0-9.3-1.5M2 6.5l1.7 3.3 3.3-1.5",
  right: "M3 11a5 4 0 1 1 9.3-1.5M14 6.5l-1.7 3.3-3.3-1.5",
  follow: "M8 1v3M8 12v3M1 8h3M12 8h3M8 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8",
  close: "M4 4l8 8M12 4l-8 8",
};

/** A button that shows an icon, and has `label` for its name and its tip. */
export function iconButton(icon, label, onclick, props = {}) {
  const picture = h("svg", { viewBox: "0 0 16 16", "aria-hidden": true, class: icon }, h("path", { d: ICONS[icon] }));
  return h("button.icon", { "aria-label": label, title: label, onclick, ...props }, picture);
}

/** A drop-down list of `[value, text]` pairs. Values keep their types. */
export function choice(label, options, chosen, choose, props = {}) {
  const onchange = (event) => choose(options[event.target.selectedIndex][0]);
  const items = options.map(([value, text]) => h("option", { selected: value === chosen }, text));
  return h("select", { "aria-label": label, onchange, ...props }, items);
}

export function section(title, ...children) {
  return h("section", { key: title }, h("h3", {}, title), children);
}

/** A bar that is filled from 0 to 1. */
export function meter(share) {
  return h("span.meter", { role: "img", "aria-label": `${Math.round(100 * share)}%`, style: `--share: ${100 * share}%` });
}

export function hint(...children) {
  return h("p.hint", {}, children);
}
