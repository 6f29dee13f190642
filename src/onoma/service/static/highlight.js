// Draws a text with its mentions marked, and lets the keyboard move among them.

import { el, fill } from "./dom.js";

/** Draw into `container`, and give each mention its `mark`. */
export function highlight(container, text, mentions, onSelect) {
  // Offsets count code points, where a JavaScript string counts UTF-16 units.
  const characters = Array.from(text);
  const between = (start, end) => characters.slice(start, end).join("");
  const pieces = [];
  let drawn = 0;
  mentions.sort((a, b) => a.start - b.start || b.accepted - a.accepted || b.end - a.end);
  for (const mention of mentions) {
    mention.mark = el("mark", {
      role: "button",
      tabindex: -1,
      class: mention.layer.tone,
      title: `${mention.name} (${mention.id})`,
      "aria-label": `${mention.text}: ${mention.accepted ? "" : "rejected as "}${mention.name}`,
      onclick: () => onSelect(mention),
    });
    mention.mark.classList.toggle("missed", !mention.accepted);
    if (mention.start < drawn) {
      // Mentions can share words. The later one becomes a tag, which copying leaves out.
      mention.mark.classList.add("overlapping");
      mention.mark.dataset.text = mention.name;
      pieces.push(mention.mark);
    } else {
      pieces.push(
        between(drawn, mention.start),
        fill(mention.mark, between(mention.start, mention.end)),
      );
      drawn = mention.end;
    }
  }
  fill(container, pieces, between(drawn));
}

/** Only one mark is a tab stop, so that Tab leaves a long text in one step. */
export function markSelected(mentions, selected) {
  const stop =
    selected ?? mentions.find(({ mark }) => mark === document.activeElement) ?? mentions[0];
  for (const mention of mentions) {
    mention.mark.ariaPressed = mention === selected;
    mention.mark.tabIndex = mention === stop ? 0 : -1;
    mention.mark.classList.toggle("same", mention.id === selected?.id);
  }
}

export function walkWithKeys(container) {
  container.addEventListener("keydown", (event) => {
    const marks = [...container.querySelectorAll("mark")];
    const here = marks.indexOf(event.target);
    const moves = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: marks.length - 1 };
    const target = marks[{ ...moves, Enter: here, " ": here }[event.key]];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    target.focus();
    target.click();
  });
}
