// A form for the scenario's settings, made from their schema.

import { choice, h, hint } from "../dom.js";
import { download } from "../files.js";
import { ask, changed, look, state } from "../state.js";
import { counted, figure, label } from "../words.js";
import { draftsFor, dropDrafts, keepDraft } from "./drafts.js";

const GROUPS = { types: "Type", cast: "Cast", predicates: "Predicate", factions: "Faction" };
const MOST_FOUND = 60;
let drafts = {};
let search = "";
let problem, problemIn, opened, openedIn;
const listed = new WeakMap();

function fieldsOf(form) {
  if (!listed.has(form)) listed.set(form, Object.entries(form.fields).map(([path, [text, schema]]) => ({ path, text, schema: form.schemas[schema], title: groupOf(path)[0] })));
  return listed.get(form);
}

export function settings(form, { status }) {
  if (!form) return hint("Settings come from a scenario file, and this world has none. Its systems can still be switched under World.");
  drafts = draftsFor(status.id, form);
  if (problemIn !== `${status.id} ${status.run}`) [problem, problemIn] = [null, `${status.id} ${status.run}`];
  if (openedIn !== status.id) [opened, search, openedIn] = [null, "", status.id];
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = fieldsOf(form).filter(({ path }) => words.every((word) => path.toLowerCase().includes(word)));
  const groups = [...Map.groupBy(words.length ? found.slice(0, MOST_FOUND) : found, ({ title }) => title)];
  groups.sort(([a], [b]) => b.startsWith("Type") - a.startsWith("Type") || (a === "World") - (b === "World"));
  opened ??= new Set([groups[0][0], ...Object.keys(drafts).map((path) => groupOf(path)[0])]);
  const count = Object.keys(drafts).length;
  const oninput = ({ target }) => {
    search = target.value;
    changed();
  };
  return [
    h("input.wide", { type: "search", placeholder: "Find a setting", "aria-label": "Find a setting", value: search, oninput }),
    h("div", {}, groups.length ? groups.map(([title, members]) => group(title, members, words.length > 0)) : hint("No setting has that in its name."),
      words.length > 0 && found.length > MOST_FOUND && hint(`And ${counted(found.length - MOST_FOUND, "other")}. Add a word to narrow them down.`),
      form.more > 0 && hint(`${counted(form.more, "more setting")} can be changed only in the file.`)),
    h("div.actions", {},
      problem && h("p.problem", { key: "problem", role: "alert" }, problem),
      h("p.hint", { key: "hint" }, count ? `${counted(count, "change")}. This run is replayed with all that you did in it.` : "Change a value, then see what it would have changed."),
      h("div.group", { key: "buttons" },
        h("button.primary", { disabled: !count, onclick: replay }, "Replay and compare"),
        h("button", { onclick: () => download("yaml", drafts) }, "Save YAML"))),
  ];
}

async function replay() {
  const [{ id }, changes] = [state.frame.status, { ...drafts }];
  problem = (await ask("replay", { changes })).error;
  if (problem) return changed();
  dropDrafts(id, changes);
  look({ panel: "measures", against: null });
}

/** The title of a setting's group, and the rest of its path. */
function groupOf(path) {
  const [first, ...rest] = path.split(".");
  if (GROUPS[first]) return [`${GROUPS[first]}: ${rest[0]}`, rest.slice(1)];
  return first === "space" || first === "script" ? [label(first), rest] : ["World", [first, ...rest]];
}

function group(title, fields, searching) {
  const open = searching || opened.has(title);
  const onclick = (event) => {
    event.preventDefault();
    if (!opened.delete(title)) opened.add(title);
    changed();
  };
  return h("details", { key: title, open }, h("summary", { onclick }, title), open && fields.map(field));
}

function field({ path, text, schema }) {
  const forms = [schema, ...(schema.anyOf ?? [])];
  const pick = (key) => forms.find((form) => form[key] != null)?.[key];
  const value = drafts[path] ?? text;
  const set = (typed) => {
    if (typed === text) delete drafts[path];
    else drafts[path] = typed;
    keepDraft(state.frame.status.id, path, drafts[path]);
    changed();
  };
  const options = schema.type === "boolean" ? ["true", "false"] : schema.enum?.map(String);
  const control = options
    ? choice(path, options.map((each) => [each, each]), value, set)
    : h("input", { "aria-label": path, value, placeholder: "not set", spellcheck: "false", oninput: ({ target }) => set(target.value), onkeydown: ({ key }) => key === "Enter" && path in drafts && replay() });
  const keys = groupOf(path)[1].filter((key, index) => index > 0 || (key !== "senses" && key !== "mind"));
  const help = [pick("description")?.replaceAll("`", ""), bounds(pick)].filter(Boolean).join(" ");
  return h("label.field", { key: path, class: path in drafts && "edited" },
    h("span", {}, label(keys.join(" › ")), pick("unit") && h("span.faint", {}, ` (${pick("unit")})`)), control, help && h("small", {}, help));
}

/** The limits in words, where there are two and they are worth knowing. */
function bounds(pick) {
  const [least, most] = [pick("minimum") ?? pick("exclusiveMinimum"), pick("maximum")];
  if (least == null || most == null || most > 1000 || /from 0/i.test(pick("description"))) return null;
  return `${pick("minimum") == null ? "Above" : "From"} ${figure(least)}, up to ${figure(most)}.`;
}
