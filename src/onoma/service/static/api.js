// The API view: the OpenAPI description, drawn as forms that call the service.

import { badge, byId, el, facts, fill, quiet } from "./dom.js";
import { action, ask, onSubmit, query } from "./requests.js";

const address = (path) => new URL(path, location.href).href;

function operationForm(path, method, operation, schemas) {
  const resolve = (schema) => (schema.$ref ? schemas[schema.$ref.split("/").at(-1)] : schema);
  const [type, content] = Object.entries(operation.requestBody?.content ?? {})[0] ?? [];
  const schema = content && resolve(content.schema);
  const parameters = (operation.parameters ?? []).toSorted((a, b) => b.required - a.required);
  const inputs = parameters.map(({ name, required, description, schema }) => [
    name,
    el("input", { type: "text", name, required, value: schema.examples?.[0], "aria-label": name }),
    description,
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
  const call = action(async (signal) => {
    const given = [...new FormData(form)].filter(([, value]) => value);
    const headers = type ? { "Content-Type": type } : {};
    const response = await fetch(query(`.${path}`, given), {
      signal,
      method,
      headers,
      body: body?.value,
    });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    const shown = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
    answer.textContent = `Status ${response.status}\n${shown}`;
  });
  onSubmit(form, call);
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

export const startApi = action(async (signal) => {
  const { paths, tags, components } = await ask("openapi.json", undefined, signal);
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
      ["Gilda's clients", [el("code", {}, address("gilda")), quiet(" Use it as the base URL.")]],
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
});
