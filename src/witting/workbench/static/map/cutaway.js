// How much of a level is cut away: a ceiling for each column of its plan, above which nothing is drawn.

/** A level is cut this many statures above the floor on show. */
const HEADROOM = 1.15;
const MOST_ACROSS = 256;
/** A floor on show keeps a higher one away for this many metres, so that none shows above a wall. */
const CLEARING = 2;

export class Cutaway {
  constructor({ width, height, stature, tiles, main }) {
    this.side = Math.max(stature / 3, width / MOST_ACROSS, height / MOST_ACROSS);
    [this.across, this.down, this.stature] = [Math.floor(width / this.side) + 1, Math.floor(height / this.side) + 1, stature];
    /** The heights of the main floor, by column. */
    this.floors = new Map();
    main.forEach((isMain, tile) => {
      if (!isMain) return;
      const column = this.column(tiles.subarray(3 * tile));
      if (!this.floors.has(column)) this.floors.set(column, new Set());
      this.floors.get(column).add(Math.round(tiles[3 * tile + 2] * 10) / 10);
    });
  }

  column([x, y]) {
    const step = (length, most) => Math.min(Math.max(Math.floor(length / this.side), 0), most - 1);
    return step(y, this.down) * this.across + step(x, this.across);
  }

  /** The ceilings for a cut: flat at a `height`, or else opening up the storey where some `feet` are. */
  ceilings({ height, feet }) {
    if (height != null || !feet) return this.kept(`flat ${height}`, () => new Float32Array(this.across * this.down).fill(height ?? 6e4));
    const storey = Math.round(feet[2] * 2) / 2;
    const ceilings = this.kept(`storey ${storey}`, () => this.overStorey(storey + this.stature / 2));
    return ceilings[this.column(feet)] > feet[2] + this.stature / 2 ? ceilings : this.ceilings({ height: storey + HEADROOM * this.stature });
  }

  kept(key, make) {
    this.made ??= new Map();
    if (this.made.size > 20) this.made.clear();
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key);
  }

  /** Each column shows its highest floor up to `limit`; with none near, its lowest; with no floor, the nearest's. */
  overStorey(limit) {
    const shown = new Float32Array(this.across * this.down).fill(-Infinity);
    for (const [column, floors] of this.floors) shown[column] = Math.max(...[...floors].filter((floor) => floor <= limit));
    this.spread(shown, CLEARING / this.side);
    for (const [column, floors] of this.floors) if (shown[column] === -Infinity) shown[column] = Math.min(...floors);
    this.spread(shown, Infinity);
    return shown.map((_, column) => Math.max(...this.around(column).map((near) => shown[near])) + HEADROOM * this.stature);
  }

  /** Give columns with no value the highest beside them, for so many rounds. */
  spread(values, rounds) {
    let edge = [...values.keys()].filter((column) => values[column] > -Infinity);
    for (let round = 0; round < rounds && edge.length; round++) {
      const reached = new Map();
      for (const column of edge) {
        for (const near of this.around(column)) if (values[near] === -Infinity) reached.set(near, Math.max(reached.get(near) ?? -Infinity, values[column]));
      }
      for (const [column, value] of reached) values[column] = value;
      edge = [...reached.keys()];
    }
  }

  /** A column, and the four beside it. */
  around(column) {
    const [x, y] = [column % this.across, Math.floor(column / this.across)];
    return [column, x > 0 ? column - 1 : column, x < this.across - 1 ? column + 1 : column, y > 0 ? column - this.across : column, y < this.down - 1 ? column + this.across : column];
  }

  /** Whether a point is on a storey that cannot be seen: one that is cut away, or under another. */
  veils(point, ceilings) {
    const column = this.column(point);
    return point[2] > ceilings[column] || [...(this.floors.get(column) ?? [])].some((floor) => floor > point[2] + this.stature && floor < ceilings[column]);
  }
}
