// The two pictures: the world as it is, and as one character believes it to be.
// Each returns the figures that it drew, in pixels, for clicks to find.

import { exported } from "../addons.js";
import { ago, bytes } from "../words.js";
import { glide } from "./gliding.js";
import { GridGround } from "./grid.js";
import { LevelGround } from "./level.js";
import { DETAILED, drawChain, drawCross, drawDots, drawFigure, drawGhost, drawLabels, drawLine, drawRegion, drawRing } from "./marks.js";
import { INK } from "./palette.js";
import { PlacesGround } from "./places.js";

const GROUNDS = { grid: GridGround, level: LevelGround, places: PlacesGround };
const [CHARACTER, HIDDEN, GLOWS] = [1, 2, 4];
const [SHUT, LOCKED] = [1, 2];
const grounds = new WeakMap();

export function groundOf(layout) {
  if (!grounds.has(layout)) grounds.set(layout, new GROUNDS[layout.kind](layout));
  return grounds.get(layout);
}

function projected(lens, ground, figures) {
  for (const figure of figures) {
    if (ground.deep) ground.project(figure, lens);
    else [figure.x, figure.y] = [lens.x(figure.at[0]), lens.y(figure.at[1])];
  }
  return figures.filter(({ x, y }) => x > -20 && y > -20 && x < lens.width + 20 && y < lens.height + 20);
}

function pixel(lens, ground, at) {
  return lens.pixel(ground.point(at));
}

/** What add-ons draw with. `layer(name)` calls each one's export of that name, and `paint` offers them a figure. */
function sheet(pen, lens, frame, real) {
  const ground = groundOf(frame.layout);
  const map = { pen, lens, ground, real, radius: ground.radius(lens), labels: [], figures: [], pixel: (at) => pixel(lens, ground, at) };
  map.layer = (name) => {
    for (const draw of exported(name, frame)) {
      pen.save();
      draw(map, frame);
      pen.restore();
    }
  };
  const painters = exported("figure", frame);
  map.paint = (figure, plainly) => painters.some((paint) => paint(map, figure, frame)) || plainly(pen, figure, map.radius);
  return map;
}

/** The whole cast, at map points. In a level each has a `size`: its height, and if it blocks its half-widths. */
export function figuresOf({ cast, poses, layout }) {
  const [numbers, flags] = [new Float32Array(bytes(poses.numbers).buffer), bytes(poses.flags)];
  const deep = layout.kind === "level";
  return cast.names.map((name, index) => {
    const at = index * (deep ? 7 : 3);
    return {
      name,
      kind: cast.kinds[index],
      at: deep ? [numbers[at], numbers[at + 1], numbers[at + 3]] : [numbers[at], numbers[at + 1]],
      facing: numbers[at + 2],
      size: deep ? numbers.subarray(at + 4, at + 7) : null,
      character: flags[index] & CHARACTER,
      hidden: flags[index] & HIDDEN,
      glows: flags[index] & GLOWS,
      x: 0,
      y: 0,
    };
  });
}

export function doorsOf({ layout, doors }) {
  const flags = bytes(doors);
  return (layout.doors ?? []).map((door, index) => ({ ...door, closed: Boolean(flags[index] & SHUT), locked: Boolean(flags[index] & LOCKED) }));
}

export function drawTruth(pen, lens, frame, { hovered, dragged } = {}) {
  const map = sheet(pen, lens, frame, true);
  const { ground, radius } = map;
  const all = glide(pen, ground.arrange(figuresOf(frame)), frame);
  const figures = (map.figures = projected(lens, ground, all));
  ground.drawFloor(pen, lens);
  map.layer("floor");
  for (const field of frame.fields ?? []) ground.drawField(pen, lens, field, map.painted);
  if (!map.painted) ground.drawWalls(pen, lens);
  ground.drawDoors(pen, lens, doorsOf(frame));
  const labels = drawFeatures(pen, lens, ground, frame.features);
  ground.drawBulk?.(all);
  map.layer("under");
  const named = (name) => all[frame.cast.names.indexOf(name)];
  if (dragged) Object.assign(named(dragged.name) ?? {}, dragged, { foot: null });
  const [chosen, subject] = [named(frame.belief?.name), named(frame.question?.subject)];
  if (chosen && subject) drawLine(pen, [chosen, subject], INK.faint, [4, 4]);
  if (frame.belief?.headline.truth && !subject) drawMistake(pen, lens, ground, frame.belief, named(frame.belief.headline.subject), radius);
  if (radius < DETAILED && !map.painted) drawDots(pen, lens, figures.filter((figure) => !figure.terrain), radius);
  else for (const figure of figures.toSorted((a, b) => a.character - b.character)) map.paint(figure, drawFigure);
  if (chosen && !chosen.bare) drawRing(pen, chosen, radius, INK.text);
  if (subject) drawRing(pen, subject, radius, INK.faint);
  for (const at of frame.question?.blockers ?? []) {
    const { x, y } = pixel(lens, ground, at);
    drawCross(pen, x, y, 5);
    labels.unshift({ text: "in the way", x, y, gap: 4, colour: INK.wrong });
  }
  if (frame.belief) {
    const others = ground.named(radius < DETAILED ? [] : figures, chosen);
    const shown = new Set([named(hovered), subject, ...others.filter((figure) => !figure?.bare)].filter(Boolean));
    labels.unshift(...[...shown].map((figure) => ({ ...figure, text: figure.label ?? String(figure.name), gap: radius + 3, colour: INK.text })));
  }
  map.layer("over");
  drawLabels(pen, lens, [...labels, ...map.labels, ...ground.labels(lens)], figures, radius);
  return figures;
}

/** A line from where something is believed to be to where it is. */
function drawMistake(pen, lens, ground, belief, real, radius) {
  const ghost = belief.things.find(({ name }) => name === belief.headline.subject);
  if (!ghost || !real) return;
  const from = pixel(lens, ground, ghost.at);
  drawLine(pen, [from, real], `${INK.wrong}b0`, [2, 4]);
  drawCross(pen, from.x, from.y, Math.min(radius * 0.45, 4));
}

/** The named points and paths that were read from a map file. Returns their labels. */
function drawFeatures(pen, lens, ground, features) {
  return (features ?? []).map(({ name, points }) => {
    const stops = points.map((at) => pixel(lens, ground, at));
    drawLine(pen, stops, INK.faint, [6, 4]);
    for (const stop of stops) drawRing(pen, stop, 0, INK.faint);
    return { ...stops[0], text: name, gap: 2, colour: INK.faint };
  });
}

export function drawBelief(pen, lens, frame, { hovered } = {}) {
  const map = sheet(pen, lens, frame, false);
  const { ground, radius } = map;
  const { belief, question } = frame;
  const bulks = new Map(ground.deep ? figuresOf(frame).filter(({ size }) => size[1]).map(({ name, size }) => [name, size]) : []);
  const all = glide(pen, ground.arrange((belief?.things ?? []).map((thing) => ({ ...thing, size: bulks.get(thing.name) }))), frame);
  const figures = (map.figures = projected(lens, ground, all));
  ground.drawFloor(pen, lens, true);
  map.layer("floor");
  pen.fillStyle = `${INK.night}60`;
  if (!ground.deep) pen.fillRect(0, 0, lens.width, lens.height);
  if (belief?.view) ground.drawField(pen, lens, belief.view, map.painted);
  if (!map.painted) ground.drawWalls(pen, lens, true);
  if (!belief) return [];
  ground.drawDoors(pen, lens, (frame.layout.doors ?? []).map((door) => ({ ...door, ...belief.doors[door.name] })));

  const regions = belief.sounds.map((sound) => ({ ...sound, ...pixel(lens, ground, sound.at) }));
  const reach = (region) => Math.max(region.radius * lens.scale, radius);
  for (const region of regions) drawRegion(pen, region, reach(region), lens.squash);
  ground.drawBulk?.(all);
  map.layer("under");
  for (const figure of figures) map.paint(figure, figure.perceived ? drawFigure : drawGhost);
  const named = (name) => figures.find((figure) => figure.name === name);
  const [self, focus] = [named(belief.name), named(question?.subject ?? belief.headline.subject)];
  if (self && !self.bare) drawRing(pen, self, radius, INK.text);
  if (focus && question) drawRing(pen, focus, radius, INK.faint);
  for (const { x, y, wrong } of figures) {
    if (wrong) drawCross(pen, x + radius * 0.9, y - radius * 0.9, radius < DETAILED ? 1.5 : Math.min(radius * 0.4, 4));
  }
  const stops = (question?.chain ?? []).filter((stop) => stop.at).map((stop) => ({ ...stop, ...pixel(lens, ground, stop.at) }));
  if (stops.length > 1) drawChain(pen, stops);
  map.layer("over");

  const others = ground.named(radius < DETAILED ? [] : figures, focus, self);
  const caption = (figure) => ({
    ...figure,
    text: figure.perceived ? String(figure.name) : `${figure.name} · ${figure.gone ? "gone" : ago(figure.age)}`,
    gap: radius < DETAILED ? 12 : radius + 3,
    colour: figure.wrong ? INK.wrong : figure.perceived ? INK.text : INK.faint,
  });
  drawLabels(pen, lens, [
    ...(stops.length > 1 ? stops.map((stop) => ({ ...stop, gap: 9, colour: INK.text })) : []),
    ...[...new Set([named(hovered), question && focus, ...others.filter((figure) => !figure?.bare)].filter(Boolean))].map(caption),
    ...regions.map((region) => ({ ...region, text: `${region.sound} · ${ago(region.age)}`, gap: reach(region) * lens.squash - 4, colour: INK.sound })),
    ...map.labels,
    ...ground.labels(lens),
  ], [...figures, ...(stops.length > 1 ? stops : [])], radius);
  return [...regions, ...figures];
}
