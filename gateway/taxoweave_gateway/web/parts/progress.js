// How much of a review is decided.

import { h } from "../lib/dom.js";
import { number, statusNames, sum } from "../lib/format.js";

export function statusBar(statuses, ofTerms) {
  const parts = Object.entries(statusNames(ofTerms)).filter(([status]) => statuses[status]);
  const text = parts.map(([status, name]) => `${name}: ${number(statuses[status])}`).join(", ");
  return h(
    "span.statuses",
    { role: "img", "aria-label": text || "Nothing to review", title: text },
    parts.map(([status]) => h("span", { "data-tone": status, "--count": statuses[status] })),
  );
}

export function decidedOf(statuses) {
  const decided = (statuses.accepted ?? 0) + (statuses.rejected ?? 0);
  return `${number(decided)} of ${number(sum(Object.values(statuses)))}`;
}

export const progressLine = ({ statuses, of_terms, by_model }) =>
  h(
    "span.progress",
    statusBar(statuses, of_terms),
    h("span", `${decidedOf(statuses)} decided`, by_model > 0 && `, ${number(by_model)} by a model`),
  );
