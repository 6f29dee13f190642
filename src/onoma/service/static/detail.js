// The panel about one mention: its concept, its score, the reasons, and its rivals.

import { badge, byId, el, facts, fill, link, quiet, score } from "./dom.js";
import { action, ask, describe } from "./requests.js";

const SYNONYMS_SHOWN = 8;

const section = (title, ...content) =>
  el("section", { class: "stack tight" }, el("h4", {}, title), content);

function bar(share, tone) {
  const filled = el("span");
  filled.style.width = `${Math.round(100 * share)}%`;
  return el("span", { class: `bar ${tone}` }, filled);
}

function evidenceBars(evidence) {
  const largest = Math.max(1, ...evidence.map(({ weight }) => Math.abs(weight)));
  return el(
    "div",
    { class: "bars" },
    evidence.map(({ phrase, weight }) => [
      el("span", {}, phrase),
      bar(Math.abs(weight) / largest, weight < 0 ? "tone-against" : "tone-for"),
      el("span", { class: "number" }, `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(1)}`),
    ]),
  );
}

function rivalBars(rivals, concepts) {
  if (!rivals.length) return quiet("No other concept was considered for these words.");
  return el(
    "div",
    { class: "bars rivals" },
    rivals.map((rival) => [
      el("span", {}, rival.name, " ", link(rival.id, concepts.get(rival.id)?.url)),
      bar(rival.score, "tone-none"),
      score(rival.score),
    ]),
  );
}

function otherNames(concept) {
  const names = (concept?.synonyms ?? []).filter(
    ({ text, status }) => !["code", "official"].includes(status) && text !== concept.name,
  );
  const more = names.length - SYNONYMS_SHOWN;
  const shown = names
    .slice(0, SYNONYMS_SHOWN)
    .map(({ text }) => text)
    .join(" · ");
  return (
    names.length > 0 &&
    section("Other names", el("p", {}, shown, more > 0 && quiet(` and ${more} more`)))
  );
}

const draw = action(async (signal, mention, text, onClose) => {
  const panel = byId("detail");
  if (!mention) {
    panel.className = "card detail";
    fill(
      panel,
      quiet(
        "Select a mention to see its concept, its rivals and the reasons. Arrow keys move to the next.",
      ),
    );
    return;
  }
  const { layer, start, end } = mention;
  const request = { model: layer.name, text, threshold: layer.threshold, span: { start, end } };
  // A text can be short enough to annotate, yet too long to explain.
  const { candidates = [], failure } = await ask("v1/explain/text", request, signal).catch(
    (error) => ({ failure: error.message }),
  );
  const here = candidates.filter((other) => other.start === start && other.end === end);
  const own = here.find(({ id }) => id === mention.id);
  const others = [...mention.rivals, ...here].filter(({ id }) => id !== mention.id);
  const rivals = [...new Map(others.map((rival) => [rival.id, rival])).values()];
  rivals.sort((a, b) => b.score - a.score);
  const concepts = await describe(layer.name, [mention.id, ...rivals.map(({ id }) => id)], signal);
  const concept = concepts.get(mention.id);

  const heading = el(
    "div",
    { class: "stack tight" },
    el(
      "div",
      { class: "toolbar" },
      el("h3", {}, mention.name),
      !mention.accepted && badge("rejected", "against"),
      el("button", { type: "button", class: "small close", onclick: onClose }, "Close"),
    ),
    el("p", {}, link(mention.id, concept?.url), " ", el("span", { class: "badge" }, layer.name)),
    el("p", { class: "quiet" }, concept?.gloss),
  );
  const summary = facts([
    ["Score", [score(mention.score), quiet(` threshold ${layer.threshold.toFixed(2)}`)]],
    ["In the text", mention.text],
    ["Matched", [mention.synonym, mention.via && quiet(` via ${mention.via}`)]],
  ]);
  panel.className = `card detail stack open ${layer.tone}`;
  fill(
    panel,
    heading,
    el("dl", { class: "facts" }, summary),
    own && section("Why", el("p", { class: "reason" }, own.reason), evidenceBars(own.evidence)),
    failure && section("Why", quiet(`The reasons are not available. ${failure}`)),
    section("Rivals", rivalBars(rivals, concepts)),
    otherNames(concept),
  );
  if (document.activeElement === mention.mark) mention.mark.scrollIntoView({ block: "nearest" });
});

export const showDetail = draw;
export const clearDetail = () => draw(null);
