// Elements are only ever built here, from strings as text nodes, so no name or text becomes markup.

export const byId = (id) => document.getElementById(id);

/** An element. Keys that start with "on" are listeners; null and false are left out. */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's content with nodes, strings and nested arrays of them. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

export const quiet = (...children) => el("span", { class: "quiet" }, children);
export const badge = (text, tone = text) => el("span", { class: `badge tone-${tone}` }, text);
export const option = (label, value = label) => el("option", { value }, label);
export const facts = (pairs) =>
  pairs.map(([term, value]) => [el("dt", {}, term), el("dd", {}, value)]);
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** Scores have four decimals. They are cut, not rounded, so that each reaches what it shows. */
export const score = (value, decimals = 2) =>
  el("span", { class: "number" }, value.toFixed(4).slice(0, 2 + decimals));

/** A concept's id, as a link to its database where it has one. */
export function link(id, url) {
  return url ? el("a", { href: url, target: "_blank", rel: "noreferrer" }, id) : quiet(id);
}

export function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
