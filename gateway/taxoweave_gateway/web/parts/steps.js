// A review's steps, each with its own way to undo it.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, moment } from "../lib/format.js";
import { may, user } from "../lib/user.js";
import { paged, table } from "./blocks.js";

const HOW = {
  manual: "",
  bulk: " in bulk",
  sheet: " from a sheet",
  ruling: " as a ruling",
  model: " by a language model",
};

const what = (step) =>
  count(step.count, "vote") +
  HOW[step.origin] +
  (step.source_label ? ` on “${step.source_label}”` : "") +
  (step.carried ? ", carried over" : "");

/** `undo` gets a step's number. */
export function stepList(run, undo) {
  function action(step) {
    if (step.undone_by) return h("span.muted", `Undone by ${step.undone_by}`);
    const label = `Undo ${what(step)} by ${step.reviewer}`;
    return (
      may(step.reviewer === user.name ? "reviewer" : "admin") &&
      h("button", { "aria-label": label, onclick: () => undo(step.step) }, "Undo")
    );
  }
  const columns = [
    ["Step", (step) => [what(step), h("p.muted", `${step.reviewer}, ${moment(step.created_at)}`)]],
    ["Undo", action],
  ];
  return paged(
    (offset) => get(`runs/${run}/votes/steps`, { offset, limit: 10 }),
    (steps) => (steps.length ? table(columns, steps) : h("p.empty", "Nobody has voted yet.")),
  );
}
