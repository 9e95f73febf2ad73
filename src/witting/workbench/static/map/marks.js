// The marks that are drawn over any ground: figures, ghosts, regions, labels and chains. All is in pixels.

import { INK, colourOf, partsOf } from "./palette.js";

const FONT = 'Inter, system-ui, "Segoe UI", sans-serif';
const LONGEST_LABEL = 36;
/** Smaller figures than this are plain dots. */
export const DETAILED = 4;
/** More dots than this are dimmed, so that the walls and the chosen one still show. */
const THRONG = 2000;

export function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** A circle that lies on the floor. */
export function oval(pen, { x, y }, radius, squash) {
  pen.beginPath();
  pen.ellipse(x, y, radius, radius * squash, 0, 0, 2 * Math.PI);
}

/** The figures to name unasked: the `foremost`, and every character if few are in view. */
export function namedIfFew(figures, foremost, few) {
  return [...foremost, ...(figures.length <= few ? figures.filter((figure) => figure.character) : [])];
}

/** In a level, a body that tapers from a figure's mark down to where it stands. */
function stand(pen, { x, y, foot }, radius) {
  if (!foot) return;
  pen.save();
  pen.globalAlpha *= 0.55;
  pen.beginPath();
  pen.ellipse(foot.x, foot.y, radius * 0.7, radius * 0.7 * foot.squash, 0, 0, Math.PI);
  pen.lineTo(x - radius * 0.25, y);
  pen.lineTo(x + radius * 0.25, y);
  pen.fill();
  pen.restore();
}

/** Centred text, with a dark edge so that it reads over anything. */
function write(pen, text, x, y, colour) {
  Object.assign(pen, { font: `500 12px ${FONT}`, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(pen, { strokeStyle: INK.night, lineWidth: 3.5, fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** Characters are discs that point the way they face, and things are diamonds. */
function outline(pen, { x, y, character, facing }, radius) {
  pen.beginPath();
  if (!character) {
    for (const [dx, dy] of [[0, -1], [1, 0], [0, 1], [-1, 0]]) pen.lineTo(x + dx * radius * 0.8, y + dy * radius * 0.8);
  } else if (facing == null) {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    const angle = (facing * Math.PI) / 180;
    pen.arc(x, y, radius, angle + 0.8, angle - 0.8);
    pen.lineTo(x + 1.45 * radius * Math.cos(angle), y + 1.45 * radius * Math.sin(angle));
  }
  pen.closePath();
}

function initial(pen, { name, x, y, character }, radius, colour) {
  if (!character || radius < 6) return;
  Object.assign(pen, { font: `700 ${Math.round(radius * 1.2)}px ${FONT}`, textAlign: "center", textBaseline: "middle", fillStyle: colour });
  pen.fillText([...String(name)][0].toUpperCase(), x, y + 0.5);
}

export function drawFigure(pen, figure, radius) {
  if (figure.glows) {
    pen.fillStyle = INK.glow;
    circle(pen, figure.x, figure.y, radius);
    pen.fill();
  }
  pen.fillStyle = figure.glows ? INK.flame : colourOf(figure.kind);
  if (radius < DETAILED) return pen.fillRect(figure.x - radius * 0.7, figure.y - radius * 0.7, radius * 1.4, radius * 1.4);
  pen.globalAlpha = figure.hidden ? 0.45 : 1;
  stand(pen, figure, radius);
  outline(pen, figure, figure.character ? radius : radius * 0.85);
  Object.assign(pen, { strokeStyle: INK.night, lineWidth: 2.5 });
  if (!figure.glows) pen.stroke();
  pen.fill();
  initial(pen, figure, radius, INK.night);
  pen.globalAlpha = 1;
}

let dots;

/** A crowd that is too small to show more. Setting pixels is many times quicker than filling shapes. */
export function drawDots(pen, lens, figures, radius) {
  const [width, height, size] = [Math.ceil(lens.width), Math.ceil(lens.height), Math.max(Math.round(radius * 1.4), 1)];
  if (dots?.image.width !== width || dots.image.height !== height) dots = { image: new ImageData(width, height), canvas: new OffscreenCanvas(width, height) };
  const pixels = new Uint32Array(dots.image.data.buffer).fill(0);
  const inks = [];
  for (const { x, y, kind } of figures) {
    const [left, top] = [Math.round(x - size / 2), Math.round(y - size / 2)];
    if (left < 0 || top < 0 || left + size > width || top + size > height) continue;
    const ink = (inks[kind + 1] ??= packed(colourOf(kind)));
    for (let row = top; row < top + size; row++) pixels.fill(ink, row * width + left, row * width + left + size);
  }
  dots.canvas.getContext("2d").putImageData(dots.image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.globalAlpha = figures.length > THRONG ? 0.55 : 1;
  pen.drawImage(dots.canvas, 0, 0);
  pen.globalAlpha = 1;
}

function packed(colour) {
  return new Uint32Array(Uint8Array.of(...partsOf(colour), 255).buffer)[0];
}

/** Something remembered, which fades with confidence. */
export function drawGhost(pen, ghost, radius) {
  const [colour, strength] = [colourOf(ghost.kind), ghost.gone ? 0.1 : ghost.confidence];
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: radius < DETAILED ? 1 : 1.5, globalAlpha: 0.25 * strength });
  stand(pen, ghost, radius);
  outline(pen, ghost, ghost.character ? radius : radius * 0.85);
  pen.fill();
  pen.globalAlpha = 0.3 + 0.7 * strength;
  pen.setLineDash(radius < DETAILED ? [] : [3, 2.5]);
  pen.stroke();
  pen.setLineDash([]);
  initial(pen, ghost, radius, colour);
  pen.globalAlpha = 1;
}

/** Where a sound is believed to have come from. */
export function drawRegion(pen, { x, y, confidence }, radius, squash) {
  Object.assign(pen, { fillStyle: INK.sound, strokeStyle: INK.sound, lineWidth: 1.5, globalAlpha: 0.04 + 0.12 * confidence });
  oval(pen, { x, y }, radius, squash);
  pen.fill();
  pen.globalAlpha = 0.25 + 0.6 * confidence;
  pen.setLineDash([1.5, 4]);
  pen.stroke();
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

export function drawCross(pen, x, y, size) {
  pen.beginPath();
  for (const lean of [1, -1]) {
    pen.moveTo(x - size, y - size * lean);
    pen.lineTo(x + size, y + size * lean);
  }
  for (const [strokeStyle, lineWidth] of [[INK.night, size + 2], [INK.wrong, Math.min(size * 0.6, 2.5)]]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round" });
    pen.stroke();
  }
  pen.lineCap = "butt";
}

export function drawRing(pen, { x, y }, radius, colour) {
  circle(pen, x, y, radius * 1.45 + 2.5);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 });
  pen.stroke();
}

export function drawLine(pen, points, colour, dash = []) {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 1.5 });
  pen.setLineDash(dash);
  pen.stroke();
  pen.setLineDash([]);
}

/** Numbered stops, joined in order. */
export function drawChain(pen, stops) {
  drawLine(pen, stops, INK.text);
  stops.forEach((stop, index) => {
    circle(pen, stop.x, stop.y, 8);
    pen.fillStyle = INK.text;
    pen.fill();
    initial(pen, { ...stop, name: index < 9 ? index + 1 : "·", character: true }, 9, INK.night);
  });
}

/** Write labels in order of importance, beside their marks, and leave out those with no room. */
export function drawLabels(pen, lens, labels, figures, radius) {
  const taken = radius < DETAILED ? [] : figures.map(({ x, y }) => ({ middle: x, row: y, half: radius * 0.7 }));
  pen.font = `500 12px ${FONT}`;
  for (const { text, x, y, gap, colour, longest = LONGEST_LABEL } of labels) {
    if (x < 0 || y < 0 || x > lens.width || y > lens.height) continue;
    const shown = text.length > longest ? `${text.slice(0, longest)}…` : text;
    const half = pen.measureText(shown).width / 2 + 3;
    const centred = Math.min(Math.max(x, half), lens.width - half);
    const isInside = ([middle, row]) => middle >= half && middle <= lens.width - half && row > 7 && row < lens.height - 7;
    const isFree = ([middle, row]) => taken.every((box) => Math.abs(box.middle - middle) > box.half + half || Math.abs(box.row - row) > 13);
    const spots = [[centred, y + gap + 10], [centred, y - gap - 10], [x + gap + half + 4, y], [x - gap - half - 4, y]];
    const [middle, row] = spots.filter(isInside).find(isFree) ?? [];
    if (row === undefined) continue;
    taken.push({ middle, half, row });
    write(pen, shown, middle, row, colour);
  }
}
