// The text view: annotates with each chosen model, at its own threshold.

import { clearDetail, showDetail } from "./detail.js";
import { byId, count, el, fill, save, score } from "./dom.js";
import { highlight, markSelected, walkWithKeys } from "./highlight.js";
import { action, ask, onSubmit } from "./requests.js";

const EXAMPLE =
  "Women who inherit a faulty copy of BRCA1 have a high risk of breast cancer, and their " +
  "tumours often lose p53. In rheumatoid arthritis, interleukin 6 (IL-6) signals through " +
  "JAK1/2, and inflamed joints express more COX-2.";
const TONES = 5;
// Candidates below this score are mostly ordinary words, and would bury the text.
const NEAR_MISS = 0.05;

let layers = [];
let text = "";
// Mentions and near misses of every model. Each has its `layer`, and once drawn its `mark`.
let found = [];
let annotations = {};
let selected = null;

const samePlace = (a, b) => a.layer === b.layer && a.start === b.start && a.end === b.end;
const overlap = (a, b) => a.start < b.end && b.start < a.end;

async function annotateWith(layer, input, signal) {
  const request = { model: layer.name, text: input, threshold: layer.threshold };
  const annotation = await ask("v1/annotate", request, signal);
  const mentions = annotation.mentions.map((mention) => ({ ...mention, layer, accepted: true }));
  if (byId("near-misses").checked) {
    const { candidates } = await ask("v1/explain/text", { ...request, evidence: false }, signal);
    const close = candidates.filter(
      (c) => !c.accepted && c.score >= Math.min(NEAR_MISS, layer.threshold),
    );
    for (const candidate of close.sort((a, b) => b.score - a.score)) {
      if (!mentions.some((other) => overlap(other, candidate)))
        mentions.push({ ...candidate, layer });
    }
  }
  return { layer, annotation, mentions };
}

const refresh = action(async (signal) => {
  const input = byId("text-input").value.toWellFormed();
  const chosen = input.trim() ? layers.filter((layer) => layer.shown) : [];
  const results = await Promise.all(chosen.map((layer) => annotateWith(layer, input, signal)));
  const kept = input === text ? selected : null;
  text = input;
  found = results.flatMap((result) => result.mentions);
  annotations = Object.fromEntries(results.map((result) => [result.layer.name, result.annotation]));
  draw(results);
  select(kept && found.find((mention) => samePlace(mention, kept)));
}, 120);

function draw(results) {
  byId("text-result").hidden = !text.trim();
  highlight(byId("document"), text, found, select);
  const chips = results.flatMap(({ layer, annotation }) =>
    annotation.concepts.map((concept) => conceptChip(layer, concept)),
  );
  fill(byId("concepts"), chips);
  const mentions = found.filter((mention) => mention.accepted).length;
  byId("text-summary").textContent = mentions
    ? `${count(mentions, "mention")} of ${count(chips.length, "concept")}`
    : results.length
      ? "No mentions. Lower a threshold, or show near misses."
      : "No model is ticked.";
}

/** A button that steps through the mentions of one concept. */
function conceptChip(layer, concept) {
  function next() {
    const own = found.filter((m) => m.accepted && m.layer === layer && m.id === concept.id);
    select(own[(own.indexOf(selected) + 1) % own.length]);
    selected?.mark.scrollIntoView({ block: "nearest" });
  }
  const attributes = {
    type: "button",
    class: `chip ${layer.tone}`,
    title: concept.id,
    onclick: next,
  };
  return el("button", attributes, concept.name, " ", score(concept.score));
}

function select(mention) {
  selected = mention ?? null;
  markSelected(found, selected);
  if (selected) showDetail(selected, text, close);
  else clearDetail();
}

function close() {
  selected?.mark.focus();
  select(null);
}

function layerControls(layer) {
  const shown = el("output", { class: "number", "aria-hidden": "true" });
  const slider = el("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.01,
    "aria-label": `Threshold of ${layer.name}`,
    oninput: () => set(slider.valueAsNumber),
  });
  const reset = el(
    "button",
    { type: "button", class: "small", onclick: () => set(layer.own) },
    "Reset",
  );
  const tick = el("input", { type: "checkbox", checked: true });
  tick.addEventListener("change", () => {
    layer.shown = tick.checked;
    slider.disabled = !tick.checked;
    refresh();
  });

  function set(threshold) {
    layer.threshold = slider.value = threshold;
    shown.textContent = threshold.toFixed(2);
    refresh();
  }
  set(layer.own);
  return el(
    "div",
    { class: `layer ${layer.tone}` },
    el("label", { class: "check" }, tick, layer.name),
    el("label", { class: "quiet" }, "Threshold", slider, shown),
    reset,
  );
}

export function startText(models) {
  layers = models.map(({ name, threshold }, place) => ({
    name,
    own: threshold,
    shown: true,
    tone: `tone-${place % TONES}`,
  }));
  fill(byId("layers"), layers.map(layerControls));
  clearDetail();
  walkWithKeys(byId("document"));
  onSubmit(byId("text-form"), refresh);
  byId("text-input").addEventListener("paste", refresh);
  byId("near-misses").addEventListener("change", refresh);
  byId("text-example").addEventListener("click", () => {
    byId("text-input").value = EXAMPLE;
    refresh();
  });
  byId("text-download").addEventListener("click", () => {
    save(new Blob([JSON.stringify({ text, annotations }, null, 2)]), "annotations.json");
  });
  byId("text-view").addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
  });
}
