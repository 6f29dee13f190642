// A part of the screen that shows an answer. It never shows that of an earlier question as current.

import { el } from "./dom.js";
import { Outage } from "./requests.js";

const RETRY_AFTER = 2000;
const NOTICES = {
  loading: ["Loading…"],
  old: ["Out of date: the input has changed.", "Update"],
  failed: ["", "Try again"],
};

/**
 * Put `content` in a region. It is dimmed and inert whenever its question is not the present one,
 * gives way to the message if loading fails, and loads again by itself after an outage.
 *
 * - `question()` reads all that the answer depends on, as JSON values, or is null for none.
 * - `load(question, signal)` fetches the answer. It must not touch the page.
 * - `draw(answer, question)` shows it. Only the latest answer is ever drawn.
 *
 * `update()` loads, after `delay` has let typing pause. Edits to any field are noticed without it.
 */
export function region(content, { question, load, draw, delay = 0 }) {
  const message = el("span", { role: "status" });
  const button = el("button", { type: "button", class: "small", onclick: update });
  const notice = el("div", { class: "notice" }, message, button);
  const frame = el("div", { class: "region", tabindex: -1 }, notice);
  content.replaceWith(frame);
  frame.append(content);

  const present = () => JSON.stringify(question() ?? undefined);
  let drawn, failure, pending;

  function stateAt(key) {
    if (key === undefined) return "empty";
    if (key === failure?.key) return "failed";
    if (pending) return "loading";
    if (drawn === undefined) return "empty";
    return key === drawn ? "current" : "old";
  }

  function mark() {
    const state = stateAt(present());
    if (state === "empty" || state === "failed") drawn = undefined;
    const [words = "", label = ""] = NOTICES[state] ?? [];
    // The focus would fall back to the top of the page with the control that holds it.
    const focused = document.activeElement;
    if (focused === button ? !label : state !== "current" && content.contains(focused))
      frame.focus({ preventScroll: true });
    frame.dataset.state = state;
    content.hidden = drawn === undefined;
    content.inert = state !== "current";
    const text = state === "failed" ? failure.message : words;
    if (message.textContent !== text) message.textContent = text;
    button.textContent = label;
    button.hidden = !label;
  }

  async function run() {
    pending?.abort();
    const [asked, key] = [question(), present()];
    pending = key === undefined ? undefined : new AbortController();
    const signal = pending?.signal;
    mark();
    if (!signal) return;
    try {
      if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
      signal.throwIfAborted();
      const answer = await load(asked, signal);
      signal.throwIfAborted();
      if (failure?.outage) dispatchEvent(new Event("reconnected"));
      [drawn, failure] = [key, undefined];
      draw(answer, asked);
    } catch (error) {
      if (signal.aborted) return;
      const own = (failure = { key, message: error.message, outage: error instanceof Outage });
      if (own.outage) setTimeout(() => failure === own && key === present() && run(), RETRY_AFTER);
    }
    pending = undefined;
    mark();
  }

  function update() {
    failure &&= { outage: failure.outage };
    return run();
  }

  for (const type of ["input", "change"]) document.addEventListener(type, mark);
  frame.dataset.state = "empty";
  content.hidden = true;
  return { update };
}
