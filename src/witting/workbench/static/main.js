// Puts the page together.

import { load, restyle } from "./addons.js";
import { h, iconButton, render } from "./dom.js";
import { acceptDrops, showGallery } from "./gallery.js";
import { listenToKeys, showHelp } from "./keys.js";
import { drawPanels } from "./panels/index.js";
import { drawStage } from "./stage.js";
import { connect, notify, onChange, state } from "./state.js";
import { drawTransport } from "./transport.js";

let shownFault;

function masthead(status) {
  return [
    h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }),
    h("h1", {}, "Witting"),
    h("p", {}, "Characters know only what they have sensed."),
    h("span.world", {}, status?.name),
    h("button", { onclick: showGallery }, "Open a world…"),
    h("button", { onclick: showHelp }, "Keys"),
  ];
}

function curtain({ layout }) {
  if (!state.connected && layout) return [h("b", {}, "The workbench has stopped"), h("p", {}, "This page will carry on once it is started again.")];
  if (!layout) return [h("i.spinner"), h("b", {}, "Getting the world ready"), h("p", {}, "The first run compiles the engine, which takes a little while. Later ones start at once.")];
  return null;
}

function notice({ problem, kept, frame }) {
  if (problem) return [h("p.bad", {}, problem), iconButton("close", "Dismiss", () => notify(null))];
  return kept && frame.layout && [h("i.spinner"), h("p", {}, "Working. The engine compiles each part on its first use, which happens only once.")];
}

onChange(() => {
  const { frame } = state;
  const fault = frame.status?.fault;
  if (fault && fault !== shownFault) notify(fault);
  shownFault = fault;
  document.title = frame.status ? `${frame.status.name} · Witting` : "Witting";
  render(document.querySelector("#masthead"), masthead(frame.status));
  render(document.querySelector("#curtain"), curtain(frame));
  render(document.querySelector("#notice"), notice(state));
  document.querySelector("#bench").inert = !frame.layout || !state.connected;
  if (!frame.layout) return;
  restyle(frame.addons);
  if (!load(frame.addons)) return;
  drawTransport();
  drawPanels();
  drawStage();
});

listenToKeys();
acceptDrops();
connect();
