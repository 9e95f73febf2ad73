// The one camera that both maps share. It has no perspective, so a length has one size all over a pane.
// Over a flat map it looks straight down. In a level it can also turn and tilt.

const MARGIN = 12;
const CLOSEST = 320;
const DEGREE = Math.PI / 180;
const [FIRST_YAW, FIRST_PITCH, LEAST_PITCH] = [-16 * DEGREE, 56 * DEGREE, 10 * DEGREE];
const DOWN = Math.PI / 2;

export const camera = {
  /** The map point at the middle of a pane, and how many times closer than the whole map it is. */
  x: 0, y: 0, z: 0, zoom: 1,
  yaw: 0, pitch: DOWN,
  /** Whether it keeps the character in the middle. */
  following: false,
  /** A level is cut away above a `height`; or, with none, to show the storey where some `feet` are. */
  cut: {},
  /** The map's size, and how much of a pane it takes at a scale of 1. */
  size: [1, 1], extent: [1, 1],

  fit({ width, height, top, floors }) {
    const [yaw, pitch] = floors ? [FIRST_YAW, FIRST_PITCH] : [0, DOWN];
    const [cos, sin] = [Math.abs(Math.cos(yaw)), Math.abs(Math.sin(yaw))];
    const extent = [width * cos + height * sin, (width * sin + height * cos) * Math.sin(pitch) + (top ?? 0) * Math.cos(pitch)];
    Object.assign(this, { size: [width, height], extent, x: width / 2, y: height / 2, z: (top ?? 0) / 2, zoom: 1, yaw, pitch, following: false });
  },

  /** Converts between map points and the pixels of a pane of this size. */
  lens(width, height, margin = MARGIN) {
    const { x: across, y: down, z: up, yaw, pitch, cut } = this;
    const scale = this.zoom * Math.max(Math.min((width - 2 * margin) / this.extent[0], (height - 2 * margin) / this.extent[1]), 0.001);
    const [cos, sin, squash, lift] = [Math.cos(yaw), Math.sin(yaw), Math.sin(pitch), Math.cos(pitch)];
    return {
      width, height, scale, cut, centre: [across, down, up],
      /** How much a circle on the floor is flattened. */
      squash,
      /** The map's directions that are rightwards, downwards and towards the viewer. */
      axes: [[cos, -sin, 0], [sin * squash, cos * squash, -lift], [sin * lift, cos * lift, squash]],
      /** Each coordinate by itself, for flat maps. */
      x: (x) => width / 2 + (x - across) * scale,
      y: (y) => height / 2 + (y - down) * scale,
      pixel([x, y, z = up]) {
        const [dx, dy] = [x - across, y - down];
        return { x: width / 2 + (dx * cos - dy * sin) * scale, y: height / 2 + ((dx * sin + dy * cos) * squash - (z - up) * lift) * scale };
      },
      /** The map point under a pixel, at the camera's own height. */
      point(x, y) {
        const [u, v] = [(x - width / 2) / scale, (y - height / 2) / scale / squash];
        return [across + u * cos + v * sin, down - u * sin + v * cos, up];
      },
      /** A facing, as degrees in the pane. */
      heading: (facing) => Math.atan2(Math.sin(facing * DEGREE + yaw) * squash, Math.cos(facing * DEGREE + yaw)) / DEGREE,
    };
  },

  /** The way on the map that a way in the pane means. */
  wayOf([right, down]) {
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    return [right * cos + down * sin, down * cos - right * sin];
  },

  moveTo([x, y, z = 0]) {
    Object.assign(this, { x: Math.min(Math.max(x, 0), this.size[0]), y: Math.min(Math.max(y, 0), this.size[1]), z });
  },

  /** Move by so many pixels of a pane. */
  pan(right, down, lens) {
    this.following = false;
    this.moveTo(lens.point(lens.width / 2 + right, lens.height / 2 + down));
  },

  orbit(turn, tilt) {
    this.yaw += turn * DEGREE;
    this.pitch = Math.min(Math.max(this.pitch + tilt * DEGREE, LEAST_PITCH), DOWN);
  },

  /** Zoom, keeping the map point `about` where it is. */
  zoomBy(factor, lens, [x, y] = [this.x, this.y]) {
    factor = Math.max(Math.min(factor, Math.max(CLOSEST / lens.scale, 1)), 0.5 / this.zoom);
    this.zoom *= factor;
    this.moveTo([x + (this.x - x) / factor, y + (this.y - y) / factor, this.z]);
  },
};
