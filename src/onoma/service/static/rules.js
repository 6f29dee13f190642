// The rules view: what a model learned, and the steps that it takes with one name.

import { byId, count, el, facts, fill, option, quiet, score } from "./dom.js";
import { action, ask, query } from "./requests.js";

const PLACES = {
  text: "anywhere",
  word: "as a word",
  ending: "at a word's end",
  spelling: "inside a word",
};
const EXAMPLES_SHOWN = 3;

let rules = [];

const literal = (text) => el("code", { class: "literal" }, text.replaceAll(" ", "␣"));

function wording({ kind, old, new: replacement }) {
  if (kind === "order") return "Put long words in alphabetical order";
  if (kind === "brackets") return ["Drop asides in ", literal(old)];
  if (kind === "marks") return ["Drop each of ", literal(old)];
  const edit = replacement ? [literal(old), " → ", literal(replacement)] : ["Drop ", literal(old)];
  return [edit, " ", quiet(PLACES[kind])];
}

function examples(title, lines) {
  const shown = lines.slice(0, EXAMPLES_SHOWN).map((line) => el("p", {}, line));
  return el("div", {}, shown.length > 0 && [el("h4", {}, title), shown]);
}

function ruleRow(rule) {
  const joins = rule.joins.map(({ names: [one, other] }) => [one, quiet(" = "), other]);
  const confuses = rule.confuses.map(({ ids: [id, otherId], names: [one, other] }) => [
    el("span", { title: id }, one),
    quiet(" ≠ "),
    el("span", { title: otherId }, other),
  ]);
  const effect = `Changes ${count(rule.changed, "name")}, joins ${rule.joined.toLocaleString("en")}`;
  return el(
    "li",
    { class: "rule" },
    el("span", { class: "quiet number" }, `${rule.number}`),
    el("div", {}, el("p", {}, wording(rule)), quiet(effect)),
    examples("Joins", joins),
    examples("Confuses", confuses),
  );
}

function drawRules() {
  const wanted = byId("rules-filter").value.trim().toLowerCase();
  const words = (rule) =>
    [rule.old, rule.new, [...rule.joins, ...rule.confuses].map(Object.values)]
      .flat(3)
      .join("\n")
      .toLowerCase();
  const rows = rules.filter((rule) => words(rule).includes(wanted)).map(ruleRow);
  fill(byId("rule-list"), rows);
  byId("rules-summary").textContent = !rules.length
    ? "This model has no rules."
    : wanted
      ? `${rows.length} of ${count(rules.length, "rule")}`
      : `${count(rules.length, "rule")}, applied in this order to a name in lower case. ␣ is a space.`;
}

const drawSteps = action(async (signal) => {
  const term = byId("rules-name").value.toWellFormed();
  if (!term.trim()) return fill(byId("steps"));
  const request = query("v1/explain", { model: byId("rules-model").value, term });
  const { steps, matches, nearest, reason } = await ask(request, undefined, signal);
  const concepts = (list) =>
    list.map((m) => el("p", {}, m.name, " ", quiet(m.id), " ", score(m.score)));
  const lines = steps.map(({ tier, key, names }) => [
    tier,
    [literal(key), " ", quiet(names.join(" · "))],
  ]);
  if (matches.length) lines.push(["Matches", concepts(matches)]);
  else if (nearest.length) lines.push(["Nearest", concepts(nearest)]);
  fill(
    byId("steps"),
    el(
      "div",
      { class: "steps stack" },
      el("p", {}, reason),
      el("dl", { class: "facts" }, facts(lines)),
    ),
  );
}, 150);

const load = action(async (signal) => {
  ({ rules } = await ask(
    query("v1/rules", { model: byId("rules-model").value }),
    undefined,
    signal,
  ));
  drawRules();
  drawSteps();
});

export function startRules(models) {
  fill(
    byId("rules-model"),
    models.map(({ name }) => option(name)),
  );
  byId("rules-model").addEventListener("change", load);
  byId("rules-filter").addEventListener("input", drawRules);
  byId("rules-name").addEventListener("input", drawSteps);
  load();
}
