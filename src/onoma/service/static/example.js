// The example text. Whatever it replaces can be brought back.

import { byId } from "./dom.js";

const EXAMPLE =
  "Women who inherit a faulty copy of BRCA1 have a high risk of breast cancer, and their " +
  "tumours often lose p53. In rheumatoid arthritis, interleukin 6 (IL-6) signals through " +
  "JAK1/2, and inflamed joints express more COX-2.";

export function offerExample(input, onChange) {
  const [offer, restore] = [byId("text-example"), byId("text-restore")];
  const replaced = [];
  const own = () => (input.value.trim() && input.value !== EXAMPLE ? [input.value] : []);

  function put(text) {
    input.value = text;
    if (!replaced.length) offer.focus();
    restore.hidden = !replaced.length;
    onChange();
  }
  offer.addEventListener("click", () => {
    replaced.push(...own());
    put(EXAMPLE);
  });
  restore.addEventListener("click", () => {
    // What was typed since then is not lost either: it waits for its turn.
    replaced.unshift(...own());
    put(replaced.pop());
  });
}
