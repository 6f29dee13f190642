// Where a list's names come from: pasted lines, or a column of an uploaded sheet.

import { byId, fill, option } from "./dom.js";
import { ask } from "./requests.js";

const uploaded = () => byId("sheet-file").files[0];

/** Pasted names go as a sheet of one column, so that both kinds of list take the same path. */
function pasted() {
  const lines = byId("list-input")
    .value.toWellFormed()
    .split("\n")
    .filter((line) => line.trim());
  if (!lines.length) throw new Error("Paste some names, or upload a sheet.");
  const cells = lines.map((line) => `"${line.replaceAll('"', '""')}"\n`);
  const file = new File(["term\n", ...cells], "names.tsv");
  return { fields: { file, column: "term" }, terms: lines, pasted: true };
}

export function formOf(fields) {
  const form = new FormData();
  for (const [key, value] of Object.entries(fields)) if (value) form.append(key, value);
  return form;
}

function offer(id, values, chosen) {
  fill(
    byId(id),
    chosen == null && option("Choose…", ""),
    values.map((value) => option(value)),
  );
  byId(id).value = chosen ?? "";
  byId(`${id}-field`).hidden = values.length < (chosen == null ? 1 : 2);
}

/** The names, a row each, and the form fields that say where they are. Null until a column is chosen. */
export async function readSource(signal) {
  if (!uploaded()) return pasted();
  const fields = {
    // A copy, since a browser refuses to send a file that has been saved again since it was picked.
    file: new File([await uploaded().arrayBuffer()], uploaded().name),
    worksheet: byId("worksheet").value,
    column: byId("column").value,
    encoding: byId("encoding").value,
  };
  const sheet = await ask("page/read", formOf(fields), signal);
  offer("worksheet", sheet.worksheets, sheet.worksheet || null);
  offer("column", sheet.columns, sheet.column);
  if (sheet.column == null) return null;
  return {
    fields: { ...fields, worksheet: sheet.worksheet, column: sheet.column },
    terms: sheet.terms,
  };
}

function showFile() {
  const file = uploaded();
  byId("sheet-name").textContent = file?.name ?? "Or upload a sheet";
  byId("drop").classList.toggle("filled", Boolean(file));
  byId("encoding-field").hidden = !file || /\.xlsx$/i.test(file.name);
  byId("encoding").selectedIndex = 0;
  offer("worksheet", [], "");
  offer("column", [], "");
}

export function watchSource(onChange) {
  byId("sheet-file").addEventListener("change", () => {
    showFile();
    if (!uploaded()) return;
    byId("list-input").value = "";
    onChange();
  });
  byId("list-input").addEventListener("input", () => {
    byId("sheet-file").value = "";
    showFile();
  });
  byId("worksheet").addEventListener("change", () => {
    offer("column", [], "");
    onChange();
  });
  byId("column").addEventListener("change", onChange);
  byId("encoding").addEventListener("change", onChange);
}
