// Drawing a grid. Map points are in cells, and a cell's centre is at a half.

import { bytes } from "../words.js";
import { namedIfFew } from "./marks.js";
import { INK } from "./palette.js";

/** By a cell's bits: 1 if it can be walked, 2 if it can be seen through. */
const SOLIDS = [INK.wall, INK.screen, INK.water, null];
const MOST_NAMED = 40;
/** With fewer pixels than this to a cell, a door would not show. */
const SMALLEST_DOOR = 2;
const MOST_OUTLINED = 40_000;
const pictures = new WeakMap();

export class GridGround {
  constructor(layout) {
    Object.assign(this, layout);
    const cells = bytes(layout.cells);
    this.solids = picture(this.width, this.height, (index) => SOLIDS[cells[index]], () => 255);
    const dimmed = SOLIDS.map((colour) => colour?.map((part) => part * 0.68));
    this.dimSolids = picture(this.width, this.height, (index) => dimmed[cells[index]], () => 255);
  }

  /** How large a figure is, in pixels. */
  radius(lens) {
    return Math.min(Math.max(lens.scale * 0.48, Math.min(1.5, lens.scale + 0.3)), 15);
  }

  /** Give each figure the map point at which it is drawn. */
  arrange(figures) {
    return figures;
  }

  point(at) {
    return at;
  }

  /** The position that a click at a map point means, or null. */
  spot([x, y]) {
    const inside = x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? [Math.floor(x) + 0.5, Math.floor(y) + 0.5] : null;
  }

  drawFloor(pen, lens) {
    pen.fillStyle = `rgb(${INK.floor})`;
    pen.fillRect(lens.x(0), lens.y(0), this.width * lens.scale, this.height * lens.scale);
  }

  /** Tint each cell of a field's window by its value. If `softly`, one with an outline is a faint glow instead. */
  drawField(pen, lens, field, softly) {
    if (!pictures.has(field)) {
      const values = bytes(field.values);
      pictures.set(field, picture(field.width, field.height, () => field.colour, (index) => values[index] * field.opacity));
    }
    const glows = softly && field.outline != null;
    Object.assign(pen, { imageSmoothingEnabled: field.smooth || Boolean(softly), globalAlpha: glows ? 0.55 : 1 });
    pen.drawImage(pictures.get(field), lens.x(field.x), lens.y(field.y), field.width * lens.scale, field.height * lens.scale);
    pen.globalAlpha = 1;
    if (!glows) this.drawOutline(pen, lens, field);
  }

  /** Ring the cells of a field that are at or above its `outline`. */
  drawOutline(pen, lens, { x: left, y: top, width, height, values, outline, colour }) {
    if (outline == null || lens.scale < 4 || width * height > MOST_OUTLINED) return;
    const levels = bytes(values);
    const inside = (x, y) => x >= 0 && y >= 0 && x < width && y < height && levels[y * width + x] >= outline * 255;
    const side = (x, y, dx, dy) => {
      pen.moveTo(lens.x(left + x), lens.y(top + y));
      pen.lineTo(lens.x(left + x + dx), lens.y(top + y + dy));
    };
    pen.beginPath();
    for (let y = 0; y <= height; y++) {
      for (let x = 0; x <= width; x++) {
        if (inside(x, y) !== inside(x - 1, y)) side(x, y, 0, 1);
        if (inside(x, y) !== inside(x, y - 1)) side(x, y, 1, 0);
      }
    }
    Object.assign(pen, { strokeStyle: `rgba(${colour}, ${(0.65 * levels.reduce((a, b) => Math.max(a, b))) / 255})`, lineWidth: 1 });
    pen.stroke();
  }

  drawWalls(pen, lens, dim) {
    pen.imageSmoothingEnabled = lens.scale < 1;
    pen.drawImage(dim ? this.dimSolids : this.solids, lens.x(0), lens.y(0), this.width * lens.scale, this.height * lens.scale);
    pen.beginPath();
    for (const [x1, y1, x2, y2] of this.edges) {
      pen.moveTo(lens.x(x1), lens.y(y1));
      pen.lineTo(lens.x(x2), lens.y(y2));
    }
    Object.assign(pen, { strokeStyle: "#8593ab", lineWidth: Math.max(lens.scale / 7, 1) });
    pen.stroke();
  }

  /** A shut door fills its doorway, an open one leaves two posts, and one of unknown state is an outline. */
  drawDoors(pen, lens, doors) {
    const size = lens.scale;
    for (const { at, upright, closed, locked, wrong } of size < SMALLEST_DOOR ? [] : doors) {
      const [x, y] = [lens.x(at[0]), lens.y(at[1])];
      if (x < -size || y < -size || x > lens.width + size || y > lens.height + size) continue;
      pen.save();
      pen.translate(x, y);
      if (upright) pen.rotate(Math.PI / 2);
      pen.fillStyle = pen.strokeStyle = wrong ? INK.wrong : INK.door;
      pen.lineWidth = 1;
      const bar = (from, length) => [from * size, -0.16 * size, length * size, 0.32 * size];
      if (closed == null) pen.strokeRect(...bar(-0.48, 0.96));
      else if (closed) pen.fillRect(...bar(-0.5, 1));
      else for (const from of [-0.5, 0.36]) pen.fillRect(...bar(from, 0.14));
      pen.fillStyle = INK.night;
      if (locked) pen.fillRect(-0.08 * size, -0.08 * size, 0.16 * size, 0.16 * size);
      pen.restore();
    }
  }

  named(figures, ...foremost) {
    return namedIfFew(figures, foremost, MOST_NAMED);
  }

  labels() {
    return [];
  }
}

function picture(width, height, colourAt, alphaAt) {
  const image = new ImageData(width, height);
  const { data } = image;
  for (let index = 0, at = 0; at < data.length; index++, at += 4) {
    const colour = colourAt(index);
    if (!colour) continue;
    for (let part = 0; part < 3; part++) data[at + part] = colour[part];
    data[at + 3] = alphaAt(index);
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
