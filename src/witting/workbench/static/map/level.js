// Drawing a level. A map point is metres across, down the map and up. The mesh, its fields and bulky things
// are drawn with depth; figures and marks are drawn over them, so that no wall ever hides one.

import { bytes } from "../words.js";
import { Cutaway } from "./cutaway.js";
import { namedIfFew } from "./marks.js";
import { INK, colourOf, partsOf } from "./palette.js";
import { FLAT, MESH, SHADED, rendererOf } from "./renderer.js";

/** A surface whose normal rises less than this is a wall, which a click goes through. */
const GENTLE = 0.5;
const ROUND = 16;
const MOST_NAMED = 12;
const patches = new WeakMap();

export class LevelGround {
  deep = true;

  constructor(layout) {
    const floats = (text) => new Float32Array(bytes(text).buffer);
    Object.assign(this, layout, { vertices: floats(layout.vertices), tiles: floats(layout.tiles), slopes: floats(layout.slopes), triangles: new Uint32Array(bytes(layout.triangles).buffer) });
    this.span = 1.1 * Math.hypot(this.width, this.height, this.top) + 10;
    this.cutaway = new Cutaway({ ...this, main: bytes(layout.main) });
  }

  radius(lens) {
    return lens.scale < 3 ? 2 : Math.min(Math.max(lens.scale * 0.36, 6.5), 14);
  }

  arrange(figures) {
    return figures;
  }

  /** Stand a figure up: its mark is at its head, and `foot` is where it stands. */
  project(figure, lens) {
    const [x, y, z] = figure.at;
    const tall = figure.size?.[1] ? figure.size[0] : figure.character ? (figure.size?.[0] ?? 0.9 * this.stature) : 0.3;
    Object.assign(figure, lens.pixel([x, y, z + tall]), { foot: figure.character && { ...lens.pixel(figure.at), squash: lens.squash } });
    if (figure.facing != null) figure.facing = lens.heading(figure.facing);
    figure.hidden ||= this.cutaway.veils(figure.at, this.cutaway.ceilings(lens.cut));
  }

  point(at) {
    return at;
  }

  /** The first floor on show under a pixel, given as the map point there at the camera's height. */
  spot(from, { axes: [, , towards], cut }) {
    const ceilings = this.cutaway.ceilings(cut);
    let [found, nearest] = [null, -Infinity];
    const corner = (index) => this.vertices.subarray(3 * this.triangles[index], 3 * this.triangles[index] + 3);
    for (let index = 0; index < this.triangles.length; index += 3) {
      const along = crossing(from, towards, corner(index), corner(index + 1), corner(index + 2));
      const point = along > nearest && from.map((part, axis) => part + along * towards[axis]);
      if (point && point[2] <= ceilings[this.cutaway.column(point)]) [found, nearest] = [point, along];
    }
    return found;
  }

  drawFloor(pen, lens, dim) {
    this.renderer = rendererOf(pen.canvas.previousElementSibling);
    if (!this.renderer) {
      Object.assign(pen, { fillStyle: INK.faint, font: "13px sans-serif" });
      return pen.fillText("This browser has no WebGL, so the level cannot be drawn.", 14, 24);
    }
    const light = dim ? 0.7 : 1;
    this.renderer.begin(lens, this);
    this.renderer.draw({ style: MESH, tint: [light, light, light, 1] });
  }

  drawField(pen, lens, field) {
    if (!patches.has(field)) patches.set(field, this.patch(bytes(field.values)));
    const tint = [...field.colour.map((part) => part / 255), Math.min(field.opacity * (field.outline ? 1.6 : 1), 1)];
    this.renderer?.draw({ corners: patches.get(field), style: FLAT, tint, nearer: 0.35 });
  }

  /** The corners of the tiles that have a value. Like neighbours in a level row make one strip. */
  patch(values) {
    const [strips, open, half] = [[], new Map(), this.tile / 2];
    values.forEach((value, index) => {
      if (!value) return;
      const [x, y, z] = this.tiles.subarray(3 * index, 3 * index + 3);
      const [across, down] = this.slopes.subarray(2 * index, 2 * index + 2);
      const strip = open.get(z);
      if (strip?.value === value && !across && !strip.across && strip.down === down && Math.abs(strip.y - y) + Math.abs(strip.right + half - x) < half) strip.right = x + half;
      else open.set(z, strips[strips.push({ left: x - half, right: x + half, y, z, across, down, value }) - 1]);
    });
    const corners = [];
    for (const { left, right, y, z, across, down, value } of strips) {
      const corner = (east, south) => [east > 0 ? right : left, y + south * half, z + half * (east * across + south * down)];
      quad(corners, [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)], value / 255);
    }
    return new Float32Array(corners);
  }

  /** Things that block, as boxes and cylinders; then, very faintly, all that is cut away. */
  drawBulk(figures) {
    for (const { at, size, kind, perceived } of figures.filter(({ size }) => size?.[1])) {
      this.renderer?.draw({ corners: prism(at, size), style: SHADED, tint: [...partsOf(colourOf(kind)).map((part) => part / 320), perceived === false ? 0.3 : 1] });
    }
    this.renderer?.draw({ style: SHADED, tint: [0.6, 0.7, 0.9, 0.02], above: true });
  }

  drawWalls() {}

  drawDoors() {}

  named(figures, ...foremost) {
    return namedIfFew(figures, foremost, MOST_NAMED);
  }

  labels() {
    return [];
  }
}

function quad(corners, points, strength) {
  for (const index of [0, 1, 2, 0, 2, 3]) corners.push(...points[index], strength);
}

function prism([x, y, z], [tall, halfWidth, halfDepth]) {
  const rim = halfDepth
    ? [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([dx, dy]) => [x + dx * halfWidth, y + dy * halfDepth])
    : Array.from({ length: ROUND }, (_, n) => [x + halfWidth * Math.cos((2 * Math.PI * n) / ROUND), y + halfWidth * Math.sin((2 * Math.PI * n) / ROUND)]);
  const corners = [];
  rim.forEach((from, index) => {
    const to = rim[(index + 1) % rim.length];
    quad(corners, [[...from, z], [...to, z], [...to, z + tall], [...from, z + tall]], 1);
    for (const point of [from, to, [x, y]]) corners.push(...point, z + tall, 1);
  });
  return new Float32Array(corners);
}

/** How far along a line it crosses a triangle that is gentle enough to be a floor; else NaN. */
function crossing(from, way, a, b, c) {
  const minus = (p, q) => [p[0] - q[0], p[1] - q[1], p[2] - q[2]];
  const cross = (p, q) => [p[1] * q[2] - p[2] * q[1], p[2] * q[0] - p[0] * q[2], p[0] * q[1] - p[1] * q[0]];
  const dot = (p, q) => p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
  const [first, second, offset] = [minus(b, a), minus(c, a), minus(from, a)];
  const normal = cross(first, second);
  if (Math.abs(normal[2]) < GENTLE * Math.hypot(...normal)) return NaN;
  const [size, side] = [-dot(way, normal), cross(offset, way)];
  const [u, v] = [dot(second, side) / size, -dot(first, side) / size];
  return u >= 0 && v >= 0 && u + v <= 1 ? dot(offset, normal) / size : NaN;
}
