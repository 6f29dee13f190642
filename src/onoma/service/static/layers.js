// The text view's models. Each has a colour, can be left out, and has a threshold of its own.

import { el, fill } from "./dom.js";

const TONES = 5;

function layer({ name, type, threshold: own }, place, onChange) {
  const tone = `tone-${place % TONES}`;
  const types = type.split(", ");
  const tick = el("input", { type: "checkbox", checked: true });
  const shown = el("output", { class: "number", "aria-hidden": "true" });
  const slider = el("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.01,
    "aria-label": `Threshold of ${name}`,
  });
  const reset = el("button", { type: "button", class: "small" }, "Reset");
  // A model's own threshold may lie between the slider's steps.
  let threshold;

  function set(value) {
    threshold = slider.value = value;
    shown.textContent = value.toFixed(decimalsOf(value));
  }
  set(own);
  slider.addEventListener("input", () => onChange(set(slider.valueAsNumber)));
  reset.addEventListener("click", () => onChange(set(own)));
  tick.addEventListener("change", () => {
    slider.disabled = !tick.checked;
    onChange();
  });
  const controls = el(
    "div",
    { class: `layer ${tone}` },
    el("label", { class: "check" }, tick, name),
    el("label", { class: "quiet" }, "Threshold", slider, shown),
    reset,
  );
  return { controls, setting: () => tick.checked && { name, place, types, threshold } };
}

/** Models that are joined as one have a colour for each type. */
export const toneOf = ({ layer, type }) =>
  `tone-${(layer.place + Math.max(layer.types.indexOf(type), 0)) % TONES}`;

/** How many decimals a threshold needs, and so a score that is shown beside it. */
export const decimalsOf = (threshold) => (Number(threshold.toFixed(2)) === threshold ? 2 : 4);

/** Draw the controls. The result gives the `{name, threshold}` of each ticked model. */
export function offerLayers(container, models, onChange) {
  const layers = models.map((model, place) => layer(model, place, onChange));
  fill(
    container,
    layers.map(({ controls }) => controls),
  );
  return () => layers.map(({ setting }) => setting()).filter(Boolean);
}
