// The review desk: the queue, one source, and its suggestions.

import { fill, h } from "../lib/dom.js";
import { statusNames } from "../lib/format.js";
import { nameIn } from "../lib/library.js";
import { may } from "../lib/user.js";
import { badge } from "../parts/blocks.js";
import { conceptDetails } from "../parts/concept.js";
import { field } from "../parts/controls.js";
import { commandButtons, commandsOf, listenToKeys } from "./commands.js";
import { Desk } from "./desk.js";
import { followDecisions } from "./learning.js";
import { queuePanel } from "./list.js";
import { optionList } from "./options.js";
import { keyed, termDetails, termQuestions } from "./term.js";

export async function deskView(context) {
  const { query, progress, library, signal, run } = context;
  const desk = new Desk(context);
  // A run lists terms best first, and the least certain of a thousand are mostly noise.
  const usual = {
    show: progress.changed ? "changed" : progress.statuses.open ? "open" : "all",
    order: desk.ofTerms ? "listed" : "informative",
  };
  await desk.load({ ...usual, ...Object.fromEntries(query) });

  const source = h("section.source", { "aria-label": "Source", tabindex: 0 });
  const targets = h("section.targets", { "aria-label": "Suggestions", tabindex: 0 });
  const announcer = h("p.unseen", { role: "status" });
  let shown;
  desk.onItem = () => {
    const { draft } = desk;
    if (draft !== shown) source.scrollTop = 0;
    shown = draft;
    fill(
      source,
      draft
        ? sourcePanel(desk, run.request.source && nameIn(run, "source", library))
        : finished(desk),
    );
    fill(
      targets,
      draft && [
        h(
          "h2.eyebrow",
          desk.ofTerms
            ? `Places in ${nameIn(run, "taxonomy", library)}`
            : `Suggestions from ${nameIn(run, "target", library)}`,
        ),
        optionList(desk),
      ],
    );
    fill(
      announcer,
      draft && `${draft.item.label}: ${draft.option?.concept.label ?? "no suggestion"}`,
    );
    if (draft?.selected)
      targets.querySelector("[aria-current]").scrollIntoView({ block: "nearest" });
    else targets.scrollTop = 0;
  };
  const commands = commandsOf(desk);
  const node = h(
    "div.desk",
    queuePanel(desk, progress),
    source,
    targets,
    h("div.commands", { role: "group", "aria-label": "Decide" }, commandButtons(desk, commands)),
    announcer,
  );
  desk.onItem();
  desk.onQueue();
  listenToKeys(desk, commands, signal);
  followDecisions(desk, progress, signal);
  return node;
}

function sourcePanel(desk, sourceName) {
  const { item, comment } = desk.draft;
  const oninput = ({ target }) => (desk.draft.comment = target.value);
  return [
    h(
      "div.row.spread",
      h("p.eyebrow", sourceName ? `From ${sourceName}` : "New term"),
      badge(statusNames(desk.ofTerms)[item.status], item.status),
    ),
    item.change && h("p.notice.warn", item.change.reason),
    item.concept ? [conceptDetails(item.concept), relatives(item)] : termDetails(item),
    may("reviewer") &&
      h(
        "div.questions",
        desk.ofTerms && termQuestions(desk),
        field(
          keyed("Comment", "C"),
          h("input", {
            id: "comment",
            value: comment,
            placeholder: "Saved with your next vote",
            autocomplete: "off",
            oninput,
          }),
        ),
      ),
  ];
}

export function relatives({ concept, narrower, siblings }) {
  const group = (title, labels) =>
    labels.length > 0 &&
    h(
      "div.relatives",
      h("h3.eyebrow", title),
      h(
        "ul",
        labels.map((label) => h("li", label)),
      ),
    );
  const more = concept.children - narrower.length;
  return [
    group("Under it", more ? [...narrower, `and ${more} more`] : narrower),
    group("Beside it", siblings),
  ];
}

const finished = ({ queue, run }) => [
  h("h2.title", queue.items.length ? "That was the last one" : "Nothing to show"),
  h(
    "p.muted",
    queue.items.length ? "You have been through this queue." : "No source fits the filters.",
  ),
  h(
    "div.row",
    h("a.button", { href: `#/runs/${run.id}/report` }, "See the report"),
    h("a.button.primary", { href: `#/runs/${run.id}/publish` }, "Publish the result"),
  ),
];
