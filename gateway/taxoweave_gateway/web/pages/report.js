// A review in figures and pictures.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, decimal, number, percent, statusNames, words } from "../lib/format.js";
import { alluvial } from "../charts/alluvial.js";
import { checkCard } from "../crosswalks/check.js";
import { card, figures, notes, table } from "../parts/blocks.js";
import { decidedOf, statusBar } from "../parts/progress.js";
import { trustCards } from "./trust.js";

export async function reportView({ run, progress }) {
  const [report, branches] = await Promise.all([
    get(`runs/${run.id}/report`),
    get(`runs/${run.id}/branches`),
  ]);
  const queue = (filter) => `#/runs/${run.id}/review?${new URLSearchParams(filter)}`;
  const statuses = Object.entries(statusNames(progress.of_terms)).map(([show, name]) => [
    h("span.key", { "data-tone": show }, name),
    h("a", { href: queue({ show }) }, number(progress.statuses[show])),
  ]);
  return h(
    "div.page",
    notes(run.result.notes),
    h("div.card", figures(statuses)),
    run.kind === "alignment" && checkCard({ crosswalk: run.id }, run),
    h("div.columns", accuracy(report.accuracy), agreement(report)),
    await trustCards(run, report),
    report.correlations.length > 0 && correlations(report.correlations),
    branches.streams.length > 0 &&
      card(
        "From branch to branch",
        h(
          "small",
          "Solid bands are accepted pairs. Faint ones are first suggestions that are still undecided.",
        ),
        alluvial(branches.streams),
      ),
    card("Coverage by branch", coverage(branches.coverage, progress.of_terms, queue)),
  );
}

function accuracy(found) {
  if (!found)
    return card("Accuracy of the suggestions", h("p.empty", "Nothing is accepted one by one yet."));
  const ranks = [...new Set([1, Math.min(3, found.top.length), found.top.length])];
  return card(
    "Accuracy of the suggestions",
    figures([
      ...ranks.map((n) => [`Top ${n}`, percent(found.top[n - 1])]),
      ["MRR", decimal(found.mrr)],
      ["wMRR", decimal(found.wmrr)],
    ]),
    h("small", `On ${count(found.sources, "source")} decided one by one, as first ranked.`),
  );
}

function agreement({ agreement: found, reviewers }) {
  const people = Object.entries(reviewers).map(([name, n]) => `${name} (${number(n)})`);
  const shared = `On ${count(found.pairs, "pair")} and ${count(found.sources, "source")} with two or more reviewers. `;
  return card(
    "Agreement between reviewers",
    found.pairs + found.sources
      ? figures([
          ["Same verdict", percent(found.same_verdict)],
          ["Krippendorff's α", decimal(found.alpha)],
          ["Same choice", percent(found.same_choice)],
        ])
      : h("p.empty", "No two reviewers have judged the same source yet."),
    h(
      "small",
      found.pairs + found.sources > 0 && shared,
      people.length > 0 && `Votes by ${people.join(", ")}.`,
    ),
  );
}

const correlations = (rows) =>
  card(
    "GASC against the ratings of fit",
    table(
      [
        ["Measure", (row) => words(row.measure)],
        ["Rated places", (row) => number(row.pairs), true],
        ["Spearman's ρ", (row) => decimal(row.spearman), true],
        ["p", (row) => decimal(row.p_value, 3), true],
      ],
      rows,
    ),
  );

const coverage = (rows, ofTerms, queue) =>
  table(
    [
      [
        "Branch",
        ({ branch: { id, label } }) =>
          id ? h("a", { href: queue({ show: "all", branch: id }) }, label) : label,
      ],
      ["Status", (row) => statusBar(row.statuses, ofTerms)],
      ["Decided", (row) => decidedOf(row.statuses), true],
    ],
    rows,
  );
