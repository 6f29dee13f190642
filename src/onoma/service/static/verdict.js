// The controls that answer one question: does this name mean this concept?

import { choicesOf, decide, undo, verdictOf } from "./decisions.js";
import { badge, el, fill, quiet } from "./dom.js";
import { action, ask, query } from "./requests.js";

const SUGGESTIONS = 6;

/**
 * Without an `id`, the name can only be given a concept. `onAnswer` follows a yes, a no or a
 * correction. The result has the `element`, and `yes`, `no`, `correct` and `undo` for keys to call.
 */
export function verdictControls({ model, name, id, concept }, labels, onAnswer = () => {}) {
  const status = el("span", { role: "status" });
  const found = el("div", { class: "chips" });
  const button = (label, onclick) => el("button", { type: "button", class: "small", onclick }, label);

  function answer(...choices) {
    decide(...choices.map((choice) => ({ model, name, ...choice })));
    finder.hidden = true;
    draw();
    onAnswer();
  }
  const yes = () => answer({ id, concept, yes: true });
  const no = () => answer({ id, concept, yes: false });
  function takeBack() {
    undo(model, name, (choice) => choice.id === id || choice.yes);
    draw();
  }
  function correct() {
    finder.hidden = false;
    search.focus();
  }

  function suggestion(other) {
    const wrong = id && other.id !== id ? [{ id, concept, yes: false }] : [];
    const onclick = () => answer(...wrong, { id: other.id, concept: other.name, yes: true });
    return el("button", { type: "button", class: "chip", onclick }, other.name, " ", other.id);
  }
  const find = action(async (signal) => {
    const parameters = { type: model, prefix: search.value.toWellFormed() };
    const { result } = await ask(query("reconcile/suggest/entity", parameters), undefined, signal);
    const none = !result.length && search.value.trim() && quiet("No such name.");
    fill(found, result.slice(0, SUGGESTIONS).map(suggestion), none);
  }, 200);
  const search = el("input", {
    type: "search",
    class: "small",
    placeholder: "The right concept's name or id",
    "aria-label": `The right concept for ${name}`,
    oninput() {
      fill(found);
      find();
    },
    onkeydown(event) {
      if (event.key !== "Enter") return;
      // The focus moves on, and the key must not press what gets it.
      event.preventDefault();
      found.querySelector("button")?.click();
    },
  });
  const finder = el("div", { class: "stack tight", hidden: true }, search, found);
  const buttons = id ? [button(labels[0], yes), button(labels[1], no)] : [];
  const back = button("Undo", takeBack);

  function draw() {
    const verdict = id ? verdictOf(model, name, id) : undefined;
    const other = choicesOf(model, name).find((choice) => choice.yes && choice.id !== id);
    buttons.forEach((own, place) => (own.ariaPressed = verdict === !place));
    fill(status, other?.id && badge(`means ${other.concept ?? other.id}`, "chosen"));
    back.hidden = verdict === undefined && !other;
  }
  draw();
  const bar = el("div", { class: "toolbar" }, buttons, button(labels[2], correct), back, status);
  const element = el("div", { class: "stack tight verdict" }, bar, finder);
  return { element, yes, no, correct, undo: takeBack, draw };
}
