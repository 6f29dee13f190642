// Makes many controls one tab stop, so that Tab leaves a long text in one step.

const members = (container) => [...container.querySelectorAll("[tabindex]")];

/** Call this after drawing. The stop is the first member, unless one is given. */
export function setTabStop(container, stop = members(container)[0]) {
  container.querySelector("[tabindex='0']")?.setAttribute("tabindex", -1);
  stop?.setAttribute("tabindex", 0);
}

/** Arrow keys, Home and End move among the elements that have a tabindex, and call `onMove`. */
export function walkWithKeys(container, onMove) {
  container.addEventListener("focusin", ({ target }) => setTabStop(container, target));
  container.addEventListener("keydown", (event) => {
    const all = members(container);
    const here = all.indexOf(event.target);
    const moves = { ArrowRight: here + 1, ArrowLeft: here - 1, Home: 0, End: all.length - 1 };
    const target = all[moves[event.key]];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    target.focus();
    onMove?.(target);
  });
}
