// What the page knows, and its line to the server.
// The server holds the run. A tab holds only its view of it, so tabs and reloads lose nothing.

const FIRST_VIEW = { character: null, subject: null, predicate: null, panel: "", stage: null, own: {}, overlays_off: [], search: "", hidden: null };
const RETRY = 1000;
const PATIENCE = 1500;

export const state = {
  /** The latest of each part that the server has sent. */
  frame: {},
  /** What this tab is looking at. The server reads it to make frames. */
  view: { ...FIRST_VIEW },
  /** What the next click on the map does in place of selecting: `{name, use(at, figure)}`. */
  tool: null,
  problem: null,
  connected: false,
  /** Whether the server has gone quiet when it owes a frame or an answer, as it does while it compiles. */
  kept: false,
};

const listeners = [];
const waiting = new Map();
let socket, bench, scheduled, owed, looking;
let count = 0;
let heardAt = 0;

export function onChange(listener) {
  listeners.push(listener);
}

/** Draw again before the next repaint. The server sends no new frame until the last has been drawn. */
export function changed() {
  scheduled ??= requestAnimationFrame(() => {
    scheduled = null;
    if (owed) post({ do: "drawn" });
    owed = false;
    for (const listener of listeners) listener();
  });
}

export function look(changes) {
  Object.assign(state.view, changes);
  sessionStorage.setItem(`view ${bench}`, JSON.stringify(state.view));
  post({ do: "look", view: state.view });
  looking = true;
  changed();
}

/** Change what add-ons have chosen, which their parts read as `look.view.own`. */
export function lookOwn(changes) {
  look({ own: { ...state.view.own, ...changes } });
}

/** Show a problem until the next command succeeds; with none, clear it. */
export function notify(problem) {
  state.problem = problem;
  changed();
}

/** Send a command. Resolves to `{result}` or `{error}`. */
export function ask(command, settings = {}) {
  if (!state.connected) return Promise.resolve({ error: "The workbench is not running." });
  return new Promise((resolve) => {
    waiting.set(++count, resolve);
    post({ id: count, do: command, ...settings });
  });
}

/** Send a command, and show its error if it is refused. */
export async function tell(command, settings) {
  const { error } = await ask(command, settings);
  if (error || state.problem) notify(error);
}

/** Show one of the server's open worlds; with no id, the one that it started with. */
export async function attach(id) {
  const { result } = await ask("attach", { bench: id });
  if (!result) return;
  if (result !== bench) [state.frame, state.tool] = [{}, null];
  bench = result;
  history.replaceState(null, "", `#${bench}`);
  state.view = { ...FIRST_VIEW, ...JSON.parse(sessionStorage.getItem(`view ${bench}`)) };
  look({});
}

export function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => {
    state.connected = true;
    attach(location.hash.slice(1));
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = () => {
    state.connected = false;
    for (const resolve of waiting.values()) resolve({ error: "The workbench has stopped." });
    waiting.clear();
    setTimeout(connect, RETRY);
    changed();
  };
}

setInterval(() => {
  const { status } = state.frame;
  if (document.hidden || !(looking || waiting.size || (status?.playing && !status.hosted))) heardAt = performance.now();
  const kept = state.connected && performance.now() - heardAt > PATIENCE + 1000 * (status?.pace ?? 0);
  if (kept !== state.kept) changed();
  state.kept = kept;
}, PATIENCE / 4);

function receive(message) {
  heardAt = performance.now();
  if (message.id) {
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  } else if (message.closed) {
    attach("");
  } else if (message.bench === bench) {
    Object.assign(state.frame, message.parts);
    [owed, looking] = [true, false];
    changed();
  }
}

function post(message) {
  if (state.connected) socket.send(JSON.stringify(message));
}
