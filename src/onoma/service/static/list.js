// The list view: looks names up, keeps the curator's choices, and downloads both.

import { entryRow, isSettled } from "./choices.js";
import { allChoices, choicesOf, decide, downloadDecisions, undo } from "./decisions.js";
import { byId, count, el, fill, option, save } from "./dom.js";
import { action, ask, describe, onSubmit, send } from "./requests.js";
import { formOf, readSource, watchSource } from "./sheet.js";

const NAMES_A_REQUEST = 1000;
const ROWS_A_PAGE = 100;
const RUNNERS_UP = 3;
const DOUBTFUL = ["ambiguous", "repaired", "fuzzy"];
const has = (outcome) => (entry) => entry.outcome === outcome && !isSettled(entry);
const FILTERS = {
  review: ["To review", (entry) => DOUBTFUL.includes(entry.outcome) && !isSettled(entry)],
  none: ["No match", has("none")],
  matched: ["Matched", has("matched")],
  chosen: ["Settled by you", isSettled],
  all: ["All", () => true],
};

let models = [];
// What was matched: its source, model and taxa, and an entry for each distinct name.
let job = null;
let filter = "all";
let waiting = [];

const chosenModel = () => models.find(({ name }) => name === byId("list-model").value);

const match = action(async (signal) => {
  byId("list-result").hidden = true;
  const model = chosenModel();
  const source = await readSource(model.name, signal);
  if (!source) return byId("column").focus();
  const taxa = byId("list-taxon").value ? [Number(byId("list-taxon").value)] : [];
  const rows = new Map();
  for (const term of source.terms.map((cell) => cell.trim()))
    if (term) rows.set(term, (rows.get(term) ?? 0) + 1);
  const names = [...rows.keys()];
  const entries = [];
  for (let first = 0; first < names.length; first += NAMES_A_REQUEST) {
    const terms = names.slice(first, first + NAMES_A_REQUEST);
    const request = { model: model.name, taxa, species: source.species, terms };
    for (const result of (await ask("v1/lookup/batch", request, signal)).results) {
      entries.push({ ...result, rows: rows.get(result.query) });
    }
  }
  job = { source, model, taxa, entries };
  recall();
  filter = entries.some(FILTERS.review[1]) ? "review" : "all";
  await drawRows(signal, true);
  byId("list-notices").textContent = source.notices.join(" ");
  markOld(false);
  byId("list-result").hidden = false;
});

/** An earlier choice stays on offer, even if another species has taken it out of the matches. */
function recall() {
  for (const entry of job.entries) {
    const own = choicesOf(job.model.name, entry.query);
    const chosen = own.find(({ yes }) => yes);
    const refused = ({ id }) => own.some((choice) => choice.id === id && !choice.yes);
    const isRejected = entry.matches.length > 0 && entry.matches.every(refused);
    entry.choice = chosen ? chosen.id : isRejected ? null : undefined;
    entry.searched = chosen?.id ? [{ id: chosen.id, name: chosen.concept }] : [];
  }
}

function record(entry) {
  const [model, name, id] = [job.model.name, entry.query, entry.choice];
  const concept = [...entry.matches, ...entry.searched].find((match) => match.id === id)?.name;
  if (id === undefined) undo(model, name);
  else decide({ model, name, id, concept, yes: true });
  drawSummary();
}

/** The result of an earlier list stays in view, but cannot be used. */
function markOld(old) {
  byId("list-old").hidden = !old || byId("list-result").hidden;
  byId("list-result").inert = old;
}

function drawSummary() {
  const { entries } = job;
  const rows = entries.reduce((sum, entry) => sum + entry.rows, 0);
  const open = entries.filter(FILTERS.review[1]).length;
  fill(
    byId("list-summary"),
    el(
      "strong",
      {},
      count(entries.length, "name"),
      rows > entries.length && ` in ${count(rows, "row")}`,
    ),
    open ? `, ${open.toLocaleString("en")} to review` : ", nothing left to review",
  );
  for (const chip of byId("filters").children) {
    chip.lastChild.textContent = entries.filter(FILTERS[chip.value][1]).length.toLocaleString("en");
    chip.ariaPressed = chip.value === filter;
  }
  byId("download-overrides").disabled = !allChoices().length;
}

/** Rows are drawn when a filter is picked, and so stay in place while they are being settled. */
async function drawRows(signal, afresh) {
  const { model, entries } = job;
  const pending = afresh ? entries.filter(FILTERS[filter][1]) : waiting;
  const page = pending.slice(0, ROWS_A_PAGE);
  const ids = page.flatMap((entry) => [...entry.matches, ...entry.searched].map(({ id }) => id));
  const concepts = await describe(model.name, ids, signal);
  const rows = page.map((entry) => entryRow(entry, concepts, model, () => record(entry)));
  if (afresh) fill(byId("rows"));
  byId("rows").append(...rows);
  if (!afresh) rows[0]?.querySelector("input, button").focus();
  waiting = pending.slice(ROWS_A_PAGE);
  byId("more-rows").hidden = !waiting.length;
  drawSummary();
}
const showRows = action(drawRows);

function settlement() {
  const choices = job.entries
    .filter(isSettled)
    .map(({ query, choice }) => ({ name: query, id: choice }));
  return { model: job.model.name, taxa: job.taxa, choices };
}

const additions = () => ({
  add: [...byId("list-add").querySelectorAll("input:checked")].map(({ value }) => value),
  top: byId("list-top").checked ? RUNNERS_UP + 1 : null,
});

const downloadResult = action(async (signal) => {
  const { fields, pasted } = job.source;
  // A workbook keeps a spreadsheet from turning the pasted symbols into dates.
  const [, stem, extension] = pasted
    ? [, "names", ".xlsx"]
    : fields.file.name.match(/^(.*?)(\.[^.]*)?$/s);
  const form = formOf({
    ...fields,
    settlement: new Blob([JSON.stringify({ ...settlement(), ...additions() })]),
    workbook: pasted,
  });
  const result = await send("page/result", form, signal, (headers) => {
    byId("list-notices").textContent = decodeURIComponent(headers.get("Onoma-Summary") ?? "");
  });
  save(result, `${stem}-matched${extension ?? ".tsv"}`);
});

function offerTaxa() {
  const taxa = Object.keys(chosenModel().taxa);
  fill(
    byId("list-taxon"),
    option("Any", ""),
    taxa.map((taxon) => option(`Taxon ${taxon}`, taxon)),
  );
  byId("taxon-field").hidden = taxa.length < 2;
  const { prefixes, namespaces } = chosenModel();
  fill(
    byId("list-add"),
    prefixes
      .filter((prefix) => !(prefix in namespaces))
      .map((value) => el("label", {}, el("input", { type: "checkbox", value }), " ", value)),
  );
}

function filterChip([key, [label]]) {
  function onclick() {
    filter = key;
    showRows(true);
  }
  return el(
    "button",
    { type: "button", class: `chip tone-${key}`, value: key, onclick },
    label,
    " ",
    el("span", { class: "number" }),
  );
}

export function startList(served) {
  models = served;
  fill(
    byId("list-model"),
    models.map(({ name }) => option(name)),
  );
  fill(byId("filters"), Object.entries(FILTERS).map(filterChip));
  offerTaxa();
  watchSource(match, () => markOld(true));
  onSubmit(byId("list-form"), match);
  byId("list-model").addEventListener("change", offerTaxa);
  for (const id of ["list-model", "list-taxon"])
    byId(id).addEventListener("change", () => job && match());
  byId("more-rows").addEventListener("click", () => showRows(false));
  byId("download-result").addEventListener("click", downloadResult);
  byId("download-overrides").addEventListener("click", downloadDecisions);
  function catchUp() {
    if (!job || byId("list-view").hidden) return;
    recall();
    showRows(true);
  }
  for (const type of ["replaced", "hashchange"]) addEventListener(type, catchUp);
}
