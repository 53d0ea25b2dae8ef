// The home page: every run, or a welcome if there is none.

import { get } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { moment, percent, words } from "../lib/format.js";
import { hasReview, isUnfinished, loadLibrary, runTitle } from "../lib/library.js";
import { may } from "../lib/user.js";
import { badge, paged, table } from "../parts/blocks.js";
import { progressLine } from "../parts/progress.js";
import { exampleOffers, isExample, welcomePage } from "./welcome.js";

const PAGE = 15;

export async function runsPage({ signal }) {
  const [library, { total }] = await Promise.all([loadLibrary(), get("runs", { limit: 1 })]);
  if (!total) return welcomePage(library);
  const states = new Map();
  function stateOf(run) {
    if (!states.has(run.id)) states.set(run.id, state(run, signal));
    return states.get(run.id);
  }
  const columns = [
    ["Run", (run) => h("a", { href: `#/runs/${run.id}` }, runTitle(run, library))],
    [
      "Kind",
      (run) => [words(run.kind), run.request.method && h("span.muted", ` · ${run.request.method}`)],
    ],
    ["Started", (run) => moment(run.created_at)],
    ["State", stateOf],
  ];
  const runs = await paged(
    (offset) => get("runs", { offset, limit: PAGE }),
    (items) => table(columns, items),
  );
  const start = may("admin") && h("a.button.primary", { href: "#/new" }, "New run");
  return h(
    "div.page",
    h("div.row.spread", h("h1", "Runs"), start),
    h("div.card.flush", runs),
    may("admin") && library.taxonomies.every(isExample) && exampleOffers(),
  );
}

function state(run, signal) {
  const node = h("span");
  (async () => {
    while (isUnfinished(run) && !signal.aborted) {
      fill(node, badge(`${words(run.status)} · ${percent(run.progress)}`, "running"));
      await new Promise((resolve) => setTimeout(resolve, 1500));
      run = await get(`runs/${run.id}`);
    }
    fill(node, badge(words(run.status), run.status));
    if (hasReview(run)) fill(node, progressLine(await get(`runs/${run.id}/progress`)));
  })();
  return node;
}
