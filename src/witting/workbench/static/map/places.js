// Drawing places and their links. A position is `[place's number, 0]`, and neighbours are about 1 apart.

import { bytes } from "../words.js";
import { circle } from "./marks.js";
import { INK } from "./palette.js";

const SIZE = 0.38;
const GOLDEN_ANGLE = 2.39996;
/** Up to this many figures stand in a ring; more fill the place in a spiral. */
const RING = 7;

export class PlacesGround {
  constructor(layout) {
    Object.assign(this, layout);
  }

  radius(lens) {
    return Math.min(Math.max(lens.scale * 0.09, 1.5), 15);
  }

  arrange(figures) {
    for (const [place, group] of Map.groupBy(figures, (figure) => figure.at[0])) {
      const [x, y] = this.points[place];
      group.forEach((figure, index) => {
        const few = group.length <= RING;
        const angle = few ? (2 * Math.PI * index) / group.length - Math.PI / 2 : index * GOLDEN_ANGLE;
        const away = SIZE * (few ? Math.min(0.17 * group.length, 0.62) * (group.length > 1) : 0.82 * Math.sqrt((index + 0.5) / group.length));
        Object.assign(figure, { at: [x + away * Math.cos(angle), y + away * Math.sin(angle)], facing: null });
      });
    }
    return figures;
  }

  point([place]) {
    return this.points[place];
  }

  spot([x, y]) {
    const place = this.points.findIndex(([px, py]) => Math.hypot(px - x, py - y) < 0.5);
    return place < 0 ? null : [place, 0];
  }

  drawFloor(pen, lens) {
    Object.assign(pen, { strokeStyle: INK.link, lineWidth: Math.min(lens.scale / 20, 2) });
    for (const walkable of [true, false]) {
      pen.setLineDash(walkable ? [] : [3, 5]);
      pen.beginPath();
      for (const [from, to] of this.links.filter((link) => link[2] === walkable)) {
        pen.moveTo(lens.x(this.points[from][0]), lens.y(this.points[from][1]));
        pen.lineTo(lens.x(this.points[to][0]), lens.y(this.points[to][1]));
      }
      pen.stroke();
    }
    pen.setLineDash([]);
    pen.fillStyle = `rgb(${INK.floor})`;
    for (const [x, y] of this.points) {
      circle(pen, lens.x(x), lens.y(y), SIZE * lens.scale);
      pen.fill();
      pen.stroke();
    }
  }

  drawField(pen, lens, field) {
    bytes(field.values).forEach((value, place) => {
      if (!value) return;
      pen.fillStyle = `rgba(${field.colour}, ${(value / 255) * field.opacity})`;
      circle(pen, lens.x(this.points[place][0]), lens.y(this.points[place][1]), SIZE * lens.scale);
      pen.fill();
    });
  }

  drawWalls() {}

  drawDoors() {}

  /** The places' own names leave no room for others. */
  named() {
    return [];
  }

  labels(lens) {
    if (lens.scale < 40) return [];
    return this.points.map(([x, y], place) => ({ text: this.names[place], x: lens.x(x), y: lens.y(y), gap: SIZE * lens.scale - 1, colour: INK.faint }));
  }
}
