// Calls to the service, and what the page shows while they run or when they fail.

import { byId } from "./dom.js";

const NO_ANSWER = "The service does not answer. Is “onoma serve” still running?";
const GATEWAY_ERRORS = [502, 503, 504];

/** A failure that is no fault of the request, and that may pass. */
export class Outage extends Error {}

/** The whole answer to a request, whatever its status. */
export async function exchange(path, options) {
  try {
    const response = await fetch(path, options);
    const { ok, status, headers } = response;
    return { ok, status, headers, content: await response.blob() };
  } catch (error) {
    options.signal?.throwIfAborted();
    throw new Outage(NO_ANSWER, { cause: error });
  }
}

/** Gives a Blob. Addresses are relative, so that the page also works under a proxy's prefix. */
export async function send(path, body, signal, onHeaders = () => {}) {
  const json = body !== undefined && !(body instanceof FormData);
  const { ok, status, headers, content } = await exchange(path, {
    signal,
    method: body === undefined ? "GET" : "POST",
    headers: json ? { "Content-Type": "application/json" } : {},
    body: json ? JSON.stringify(body) : body,
  });
  if (ok) {
    onHeaders(headers);
    return content;
  }
  const { detail } = await new Response(content).json().catch(() => ({}));
  if (GATEWAY_ERRORS.includes(status)) throw new Outage(detail ?? NO_ANSWER);
  throw new Error(detail ?? `The service answered with status ${status}.`);
}

export async function ask(path, body, signal) {
  const answer = JSON.parse(await (await send(path, body, signal)).text());
  signal?.throwIfAborted();
  return answer;
}

export const query = (path, parameters) => `${path}?${new URLSearchParams(parameters)}`;

/** The full records of some concepts, by id. */
export async function describe(model, ids, signal) {
  const unique = [...new Set(ids)];
  const { results } = await ask("v1/concept/batch", { model, ids: unique }, signal);
  return new Map(unique.map((id, place) => [id, results[place]]));
}

export function report(message) {
  byId("problem").textContent = message;
  byId("problem").hidden = !message;
}

let running = 0;

/**
 * Make `work(signal, ...arguments)` into a listener that shows its failure. A newer call aborts
 * an older one, so a slow answer never replaces a later one. `delay` waits for typing to pause.
 * An answer that stays on screen belongs in a `region` instead.
 */
export function action(work, delay = 0) {
  let latest;
  return async (...values) => {
    latest?.abort();
    const { signal } = (latest = new AbortController());
    document.body.classList.toggle("busy", ++running > 0);
    try {
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      report("");
      await work(signal, ...values);
    } catch (error) {
      if (!signal.aborted) report(error.message);
    } finally {
      document.body.classList.toggle("busy", --running > 0);
    }
  };
}

/** Run `listener` when a form is sent, by its button or by Ctrl+Enter. */
export function onSubmit(form, listener) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.requestSubmit();
    }
  });
}
