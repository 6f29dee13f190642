// Every choice that the curator has made, in any view. The browser keeps them between visits.
// A choice is `{model, name, id, yes, concept}`. An id of null says that no match is right.

import { byId, count, save } from "./dom.js";
import { action, ask, report, send } from "./requests.js";

const STORE = `onoma choices ${location.pathname}`;

let served = [];
// By model and name, the choices about that name.
let choices = new Map();
let unkept = false;

const keyOf = (model, name) => JSON.stringify([model, name]);

function restore() {
  try {
    const stored = JSON.parse(localStorage.getItem(STORE)) ?? [];
    choices = Map.groupBy(stored, ({ model, name }) => keyOf(model, name));
  } catch {
    // Storage can be switched off. `keep` says so at the first choice.
  }
}

function keep() {
  try {
    localStorage.setItem(STORE, JSON.stringify([...choices.values()].flat()));
    unkept = false;
  } catch {
    unkept = true;
    report("This browser cannot keep your decisions. Download them before you leave.");
  }
  dispatchEvent(new Event("decided"));
}

export const choicesOf = (model, name) => choices.get(keyOf(model, name)) ?? [];

/** Those for one model, or for all that are served now. */
export const allChoices = (model) =>
  [...choices.values()].flat().filter((c) => (model ? [model] : served).includes(c.model));

/** True, false, or undefined while the pair is undecided. */
export function verdictOf(model, name, id) {
  const own = choicesOf(model, name);
  const same = own.find((choice) => choice.id === id);
  return same ? same.yes : own.some((choice) => choice.yes) ? false : undefined;
}

function put({ model, name, id, yes, concept }) {
  // A yes takes the place of any other yes for the name.
  const others = choicesOf(model, name).filter((c) => c.id !== id && !(yes && c.yes));
  choices.set(keyOf(model, name), [...others, { model, name, id, yes, concept }]);
}

export function decide(...made) {
  made.forEach(put);
  keep();
}

/** Take back the choices about a name that `which` picks. */
export function undo(model, name, which = () => true) {
  choices.set(
    keyOf(model, name),
    choicesOf(model, name).filter((choice) => !which(choice)),
  );
  keep();
}

export const downloadDecisions = action(async (signal) => {
  save(await send("page/overrides", { choices: allChoices() }, signal), "overrides.tsv");
  unkept = false;
});

const load = action(async (signal) => {
  const form = new FormData();
  form.append("file", byId("decisions-file").files[0]);
  byId("decisions-file").value = "";
  decide(...(await ask("page/choices", form, signal)).choices);
  dispatchEvent(new Event("replaced"));
});

function clear() {
  if (!confirm("Forget all your decisions? Those that you have not downloaded are lost.")) return;
  choices.clear();
  keep();
  dispatchEvent(new Event("replaced"));
}

function drawBar() {
  const made = allChoices().length;
  byId("decisions-count").textContent = count(made, "decision");
  byId("decisions-download").disabled = byId("decisions-clear").disabled = !made;
}

/** "decided" follows every change, and "replaced" also those that no view made itself. */
export function startDecisions(models) {
  served = models.map(({ name }) => name);
  restore();
  drawBar();
  addEventListener("decided", drawBar);
  addEventListener("storage", ({ key }) => {
    if (key !== STORE) return;
    restore();
    for (const type of ["decided", "replaced"]) dispatchEvent(new Event(type));
  });
  addEventListener("beforeunload", (event) => unkept && event.preventDefault());
  byId("decisions-download").addEventListener("click", downloadDecisions);
  byId("decisions-load").addEventListener("click", () => byId("decisions-file").click());
  byId("decisions-file").addEventListener("change", load);
  byId("decisions-clear").addEventListener("click", clear);
}
