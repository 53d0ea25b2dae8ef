// A run: its progress while it works, and then the views of its result.

import { get, post, url } from "../lib/api.js";
import { fill, go, h } from "../lib/dom.js";
import { percent, words } from "../lib/format.js";
import { hasReview, isReviewable, isUnfinished, loadLibrary, runTitle } from "../lib/library.js";
import { may } from "../lib/user.js";
import { tabs } from "../parts/blocks.js";
import { progressLine } from "../parts/progress.js";
import { targetsView } from "../crosswalks/targets.js";
import { usingView } from "../crosswalks/using.js";
import { deskView } from "../desk/view.js";
import { findingsView } from "../findings/desk.js";
import { resultView } from "../findings/result.js";
import { leaderboardView } from "./leaderboard.js";
import { publishView } from "./publish.js";
import { reportView } from "./report.js";
import { consultationResult } from "./trust.js";

const isAlignment = (run) => run.kind === "alignment";
const hasFindings = (run) => run.result.findings;
const VIEWS = [
  ["review", "Review", findingsView, hasFindings],
  ["result", "Result", resultView, hasFindings],
  ["review", "Review", deskView, isReviewable],
  ["targets", "By target", targetsView, isAlignment],
  ["report", "Report", reportView, isReviewable],
  ["publish", "Publish", publishView, isReviewable],
  ["crosswalk", "Crosswalk", usingView, isAlignment],
  ["models", "Models", leaderboardView, (run) => run.result.leaderboard.length],
];

export async function runPage({ id, tab, query, signal }) {
  const [run, library] = await Promise.all([get(`runs/${id}`), loadLibrary()]);
  const title = h("h1", runTitle(run, library));
  if (!run.result)
    return h("div.page.narrow", title, isUnfinished(run) ? watch(run, signal) : ending(run));
  if (run.kind === "consultation") return h("div.page.narrow", title, consultationResult(run));

  if (run.result.encoder) return h("div.page.narrow", title, tuned(run));

  const views = VIEWS.filter(([, , , applies]) => applies(run));
  if (!views.length) {
    const result = h(
      "a.button",
      { href: url(`runs/${id}/export`), download: true },
      "Download the result",
    );
    return h("div.page.narrow", title, h("p", result));
  }
  const [current, , view] = views.find(([name]) => name === tab) ?? views[0];
  const line = h("div");
  let latest;
  async function updateProgress() {
    const own = (latest = get(`runs/${id}/progress`));
    const progress = await own;
    if (own === latest) fill(line, progressLine(progress));
    return progress;
  }
  const progress = hasReview(run) && (await updateProgress());
  const target = run.result.taxonomy ?? run.request.target ?? run.request.taxonomy;
  return h(
    "div.frame",
    h("div.heading", title, tabs(`#/runs/${id}`, views, current), line),
    await view({ run, target, library, progress, updateProgress, query, signal }),
  );
}

function watch(run, signal) {
  const [stage, share] = [h("span"), h("span.muted")];
  const bar = h("progress", { max: 1, "aria-label": "Progress" });
  (async () => {
    for (; isUnfinished(run) && !signal.aborted; run = await get(`runs/${run.id}`, { wait: 0.5 })) {
      bar.value = run.progress;
      fill(stage, run.stage || words(run.status));
      fill(share, percent(run.progress));
    }
    if (!signal.aborted) go();
  })();
  const cancel = h("button", { onclick: () => post(`runs/${run.id}/cancel`) }, "Cancel");
  return h(
    "div.card.stack",
    h("div.row.spread", stage, share),
    bar,
    h(
      "div.row.spread",
      h("small", "The run goes on if you leave this page."),
      may("admin") && cancel,
    ),
  );
}

const tuned = ({ result }) => [
  result.notes.map((note) => h("p.notice", note)),
  h("p", "The encoder is in the library. Choose it under “More options” when you start a run."),
  may("admin") && h("p", h("a.button", { href: "#/new" }, "New run")),
];

const ending = ({ error }) => [
  error
    ? h("p.notice.bad", `The run failed: ${error.detail}`)
    : h("p.notice", "The run was cancelled."),
  may("admin") && h("p", h("a", { href: "#/new" }, "Start another run")),
];
