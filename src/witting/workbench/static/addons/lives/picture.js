// A saga's picture, with its colours blended by a lens.

import { penOf } from "../../canvas.js";
import { h } from "../../dom.js";

const [WIDTH, HEIGHT] = [800, 500];
/** A blurred shape is drawn this far off the canvas, so that only its shadow falls on it. */
const AWAY = 8000;

/**
 * The shapes with these indexes, through these shares of a lens. In a `living` picture each shape that
 * moves has a canvas of its own, which the style sheet animates without its being drawn again.
 */
export function tableau(label, art, indexes, shares, living = false) {
  const layers = [];
  for (const index of indexes) {
    const shape = blended(art.shapes[index], shares, index);
    if (shape.opacity < 0.01) continue;
    const motion = living ? shape.motion : null;
    if (motion || !layers.length || layers.at(-1).motion) layers.push({ motion, shapes: [] });
    layers.at(-1).shapes.push(shape);
  }
  const canvas = ({ motion, shapes }, index) =>
    h("canvas", { class: motion, style: `animation-delay: ${-1.7 * index}s`, paint: (node) => paint(node, shapes) });
  return h("div.tableau", { key: signature(indexes, shares), role: "img", "aria-label": label }, layers.map(canvas));
}

export function signature(indexes, shares) {
  return `${indexes} ${Object.values(shares).map((share) => share.toFixed(2))}`;
}

function blended(shape, shares, seed) {
  const weighted = (byVoice) => Object.entries(byVoice).map(([voice, value]) => [value, shares[voice] ?? 0]);
  const sum = (pairs, measure) => pairs.reduce((total, [value, share]) => total + measure(value) * share, 0);
  const colour = (given) => {
    if (given == null || typeof given === "string") return given;
    const pairs = weighted(given);
    const whole = sum(pairs, () => 1);
    if (!whole) return pairs[0]?.[0];
    return `rgb(${[1, 3, 5].map((at) => Math.round(sum(pairs, (hex) => parseInt(hex.slice(at, at + 2), 16)) / whole))})`;
  };
  const opacity = typeof shape.opacity === "number" ? shape.opacity : sum(weighted(shape.opacity), Number);
  return { ...shape, seed, fill: colour(shape.fill), fade: colour(shape.fade), stroke: colour(shape.stroke), opacity: Math.min(opacity, 1) };
}

function paint(canvas, shapes) {
  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  const mark = JSON.stringify([size, devicePixelRatio, shapes]);
  if (!size.width || !size.height || canvas.painted === mark) return;
  canvas.painted = mark;
  const pen = penOf(canvas, size);
  const scale = Math.max(size.width / WIDTH, size.height / HEIGHT);
  const [left, top] = [(size.width - WIDTH * scale) / 2, (size.height - HEIGHT * scale) / 2];
  pen.translate(left, top);
  pen.scale(scale, scale);
  canvas.style.transformOrigin = `${left + shapes[0].pivot[0] * scale}px ${top + shapes[0].pivot[1] * scale}px`;
  for (const shape of shapes) draw(pen, shape, scale * devicePixelRatio);
}

function draw(pen, shape, pixels) {
  const path = new Path2D(shape.path);
  pen.save();
  Object.assign(pen, { globalAlpha: shape.opacity, lineWidth: shape.width, lineCap: "round", lineJoin: "round" });
  Object.assign(pen, { fillStyle: shape.fade && shape.fill ? gradient(pen, shape) : shape.fill, strokeStyle: shape.stroke });
  if (shape.blur) {
    pen.translate(-AWAY / pixels, 0);
    Object.assign(pen, { shadowOffsetX: AWAY, shadowBlur: 2 * shape.blur * pixels, shadowColor: shape.fill ?? shape.stroke });
  }
  for (const [x, y, size] of copies(shape)) {
    pen.save();
    pen.transform(size, 0, 0, size, x, y);
    if (shape.fill) pen.fill(path);
    if (shape.stroke) pen.stroke(path);
    pen.restore();
  }
  pen.restore();
}

/** Only an SVG element can say how far a path reaches. */
function gradient(pen, { path, fill, fade }) {
  const [svg, probe] = ["svg", "path"].map((name) => document.createElementNS("http://www.w3.org/2000/svg", name));
  probe.setAttribute("d", path);
  svg.append(probe);
  document.body.append(svg);
  const { y, height } = probe.getBBox();
  svg.remove();
  const made = pen.createLinearGradient(0, y, 0, y + height);
  made.addColorStop(0, fill);
  made.addColorStop(1, fade);
  return made;
}

/** Where each copy goes, and its size: the same every time. */
function copies({ scatter, seed }) {
  if (!scatter) return [[0, 0, 1]];
  const { count, box: [left, top, right, bottom], scale: [least, most] } = scatter;
  let luck = 7919 * (seed + 13);
  const between = (low, high) => low + ((luck = (luck * 48271) % 2147483647) / 2147483647) * (high - low);
  return Array.from({ length: count }, () => [between(left, right), between(top, bottom), between(least, most)]);
}
