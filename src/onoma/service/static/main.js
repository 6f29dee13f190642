// Starts each view when it is first shown. The address's fragment names the view.

import { startApi } from "./api.js";
import { byId } from "./dom.js";
import { startList } from "./list.js";
import { action, ask, report } from "./requests.js";
import { startRules } from "./rules.js";
import { startText } from "./text.js";

const VIEWS = { text: startText, list: startList, rules: startRules, api: startApi };
const started = new Set();

function show(models) {
  const named = location.hash.slice(1);
  const current = Object.hasOwn(VIEWS, named) ? named : "text";
  report("");
  for (const view of Object.keys(VIEWS)) {
    byId(`${view}-view`).hidden = view !== current;
    document.querySelector(`nav a[href="#${view}"]`).ariaCurrent = view === current ? "page" : null;
  }
  if (!started.has(current)) VIEWS[current](models);
  started.add(current);
}

action(async () => {
  const { models } = await ask("v1/models");
  addEventListener("hashchange", () => show(models));
  show(models);
})();
