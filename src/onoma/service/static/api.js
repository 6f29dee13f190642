// The API view: the OpenAPI description, drawn as forms that call the service.

import { badge, byId, el, facts, fill, quiet } from "./dom.js";
import { region } from "./region.js";
import { ask, exchange, onSubmit, query } from "./requests.js";

const address = (path) => new URL(path, location.href).href;

/** JSON allows no raw line break or tab in a string, and a pasted text is full of them. */
const escapeInStrings = (json) =>
  json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/gs, (string) =>
    string.replace(/[\0-\x1f]/g, (control) => JSON.stringify(control).slice(1, -1)),
  );

/** The parameters of an address. A list is typed with commas, and sent as a repeated parameter. */
function pairsOf(parameters, form) {
  const typed = new FormData(form);
  return parameters.flatMap(({ name, schema }) => {
    const value = typed.get(name);
    const values = schema.type === "array" ? value.split(/[\s,;]+/) : [value];
    return values.filter(Boolean).map((one) => [name, one]);
  });
}

async function call({ target, ...options }, signal) {
  const { status, content } = await exchange(target, { ...options, signal });
  const text = await content.text();
  const isJson = content.type.startsWith("application/json");
  return `Status ${status}\n${isJson ? JSON.stringify(JSON.parse(text), null, 2) : text}`;
}

function operationForm(path, method, operation, schemas) {
  const resolve = (schema) => (schema.$ref ? schemas[schema.$ref.split("/").at(-1)] : schema);
  const [type, content] = Object.entries(operation.requestBody?.content ?? {})[0] ?? [];
  const schema = content && resolve(content.schema);
  const parameters = (operation.parameters ?? []).toSorted((a, b) => b.required - a.required);
  const inputs = parameters.map(({ name, required, description, schema }) => [
    name,
    el("input", { type: "text", name, required, value: schema.examples?.[0], "aria-label": name }),
    [description, schema.type === "array" && " Separate several with commas."],
  ]);
  const json = type === "application/json";
  const example = schema?.examples?.[0] ?? {};
  const body =
    schema &&
    el(
      "textarea",
      { rows: 4, spellcheck: "false", "aria-label": "Request body" },
      json
        ? JSON.stringify(example)
        : Object.entries(example)
            .map((pair) => pair.join("="))
            .join("&"),
    );
  const fields = Object.entries(resolve(schema?.items ?? schema ?? {}).properties ?? {});
  const answer = el("pre", { tabindex: 0 });
  const form = el(
    "form",
    { class: "stack" },
    el("p", {}, operation.description),
    el(
      "dl",
      { class: "facts" },
      facts(
        inputs.map(([name, input, about]) => [el("code", {}, name), [input, " ", quiet(about)]]),
      ),
      facts(fields.map(([name, field]) => [el("code", {}, name), quiet(field.description)])),
    ),
    body,
    el("div", {}, el("button", { class: "primary" }, "Send")),
    answer,
  );
  const { update } = region(answer, {
    question: () => ({
      target: query(`.${path}`, pairsOf(parameters, form)),
      method,
      headers: type ? { "Content-Type": type } : {},
      body: json ? escapeInStrings(body.value) : body?.value,
    }),
    load: call,
    draw: (text) => fill(answer, text),
  });
  onSubmit(form, update);
  return el(
    "details",
    { class: "operation" },
    el(
      "summary",
      {},
      badge(method, method === "GET" ? "0" : "3"),
      el("code", {}, path),
      quiet(operation.summary),
    ),
    form,
  );
}

function draw({ paths, tags, components }) {
  fill(
    byId("addresses"),
    facts([
      [
        "OpenRefine",
        [
          el("code", {}, address("reconcile")),
          quiet(" Add it under Reconcile, as a standard service."),
        ],
      ],
      ["Gilda's clients", [el("code", {}, address("gilda/")), quiet(" Use it as the base URL.")]],
      ["OpenAPI", el("a", { href: "openapi.json" }, el("code", {}, address("openapi.json")))],
    ]),
  );
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      path,
      method: method.toUpperCase(),
      operation,
    })),
  );
  const group = ({ name, description }) =>
    el(
      "section",
      { class: "card stack" },
      el("div", {}, el("h3", {}, name), quiet(description)),
      el(
        "div",
        {},
        operations
          .filter(({ operation }) => operation.tags.includes(name))
          .map(({ path, method, operation }) =>
            operationForm(path, method, operation, components.schemas),
          ),
      ),
    );
  fill(byId("operations"), tags.map(group));
}

export function startApi() {
  const load = (path, signal) => ask(path, undefined, signal);
  region(byId("api"), { question: () => "openapi.json", load, draw }).update();
}
