// One of the two maps: its canvas, and what the pointer does on it.

import { penOf } from "../canvas.js";
import { changed, look, state, tell } from "../state.js";
import { camera } from "./camera.js";
import { doorsOf, groundOf } from "./scenes.js";

/** A press that moves fewer pixels than this is a click. */
const SLACK = 4;
/** Degrees of orbit to a pixel. */
const TURN = 0.4;
/** Choosing a character leaves open any panel but those about the whole run. */
const isAboutMinds = (panel) => !["events", "measures", "world", "settings"].includes(panel);

export class Pane {
  /** `draw` paints it. Things are moved, and doors opened, only on the pane that is `real`. */
  constructor(canvas, draw, real) {
    Object.assign(this, { canvas, draw, real, figures: [] });
    new ResizeObserver(changed).observe(canvas);
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = (event) => this.release(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.onpointercancel = canvas.onpointerleave = () => {
      this.held = this.dragged = this.hovered = undefined;
      changed();
    };
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
  }

  get lens() {
    return camera.lens(this.canvas.clientWidth, this.canvas.clientHeight);
  }

  paint() {
    const { lens } = this;
    this.figures = this.draw(penOf(this.canvas, lens), lens, state.frame, this);
  }

  /** The nearest figure under the pointer. Characters come before the things that they stand on. */
  figureAt({ offsetX, offsetY }) {
    const reach = Math.max(groundOf(state.frame.layout).radius(this.lens) + 2, 6);
    const away = ({ x, y }) => Math.hypot(x - offsetX, y - offsetY);
    const near = this.figures.filter((figure) => away(figure) <= reach);
    return near.sort((a, b) => away(a) - away(b) + (Boolean(b.character) - Boolean(a.character)) * 2)[0];
  }

  spotAt({ offsetX, offsetY }) {
    return groundOf(state.frame.layout).spot(this.lens.point(offsetX, offsetY), this.lens);
  }

  doorAt(event) {
    const spot = this.real && state.frame.doors.length > 0 && this.spotAt(event);
    return spot && doorsOf(state.frame).find(({ at }) => at[0] === spot[0] && at[1] === spot[1]);
  }

  press(event) {
    if (!state.frame.layout) return;
    this.canvas.setPointerCapture(event.pointerId);
    this.held = { x: event.offsetX, y: event.offsetY, figure: event.button ? null : this.figureAt(event), moved: false, pans: event.button > 0 || event.shiftKey };
  }

  move(event) {
    if (!state.frame.layout) return;
    const { held } = this;
    const { offsetX: x, offsetY: y } = event;
    if (!held) {
      const name = this.figureAt(event)?.name;
      this.canvas.style.cursor = this.real && state.tool ? "crosshair" : name !== undefined || this.doorAt(event) ? "pointer" : "grab";
      if (name === this.hovered) return;
      this.hovered = name;
    } else if ((held.moved ||= Math.hypot(x - held.x, y - held.y) > SLACK)) {
      if (held.figure && this.real) this.dragged = { name: held.figure.name, x, y };
      else if (groundOf(state.frame.layout).deep && !held.pans) camera.orbit((held.x - x) * TURN, (y - held.y) * TURN);
      else camera.pan(held.x - x, held.y - y, this.lens);
      Object.assign(held, { x, y });
    }
    changed();
  }

  release(event) {
    const { held, dragged } = this;
    this.held = this.dragged = undefined;
    this.canvas.blur();
    if (dragged && this.spotAt(event)) tell("place", { name: dragged.name, at: this.spotAt(event) });
    else if (held && !held.moved && !event.button) this.click(event, held.figure);
    changed();
  }

  click(event, figure) {
    const door = this.doorAt(event);
    if (this.real && state.tool) {
      if (this.spotAt(event)) state.tool.use(this.spotAt(event), figure);
      state.tool = null;
    } else if (this.real && this.onclick?.(this.spotAt(event), figure)) {
      return;
    } else if (figure?.character && this.real && !event.shiftKey) {
      look({ character: figure.name, subject: null, predicate: null, ...(isAboutMinds(state.frame.panel.name) ? {} : { panel: "" }) });
    } else if (figure) {
      look({ subject: figure.name, predicate: null, panel: "mind" });
    } else if (door) {
      tell("door", { at: door.at, open: door.closed });
    } else {
      look({ subject: null, predicate: null });
    }
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    camera.zoomBy(Math.exp(-pixels / 400), this.lens, this.lens.point(event.offsetX, event.offsetY));
    changed();
  }
}
