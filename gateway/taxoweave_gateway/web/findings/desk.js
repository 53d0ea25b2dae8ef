// The desk for the findings of an audit, and for what is in doubt in a build.

import { fill, h } from "../lib/dom.js";
import { decimal, statusNames } from "../lib/format.js";
import { may } from "../lib/user.js";
import { badge, meter } from "../parts/blocks.js";
import { conceptDetails, description, otherLabels, path } from "../parts/concept.js";
import { field } from "../parts/controls.js";
import { commandButtons, listenToKeys } from "../desk/commands.js";
import { decisionLine } from "../desk/decisions.js";
import { Desk } from "../desk/desk.js";
import { queuePanel } from "../desk/list.js";
import { keyed } from "../desk/term.js";
import { relatives } from "../desk/view.js";
import { findingCommands } from "./commands.js";
import { flawOf } from "./flaws.js";

export async function findingsView(context) {
  const { query, progress, signal, run } = context;
  const desk = new Desk(context);
  desk.claimOf = ({ target_id }) =>
    target_id === null ? flawOf(desk.draft.item).rejected : "this repair";
  const usual = { show: progress.statuses.open ? "open" : "all", order: "listed" };
  await desk.load({ ...usual, ...Object.fromEntries(query) });

  const source = h("section.source", { "aria-label": "Source", tabindex: 0 });
  const targets = h("section.targets", { "aria-label": "Repairs", tabindex: 0 });
  const announcer = h("p.unseen", { role: "status" });
  desk.onItem = () => {
    const { draft } = desk;
    fill(source, draft ? conceptPanel(draft) : finished(desk));
    fill(targets, draft && repairPanel(desk));
    fill(announcer, draft && `${draft.item.label}: ${draft.item.finding.repair}`);
    targets.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  };
  const commands = findingCommands(desk, run.kind === "build" ? "Reject" : "Dismiss");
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
  return node;
}

function conceptPanel(draft) {
  const { item } = draft;
  const { name, wording } = flawOf(item);
  const input = (id, value, save) =>
    h("input", { id, value, autocomplete: "off", oninput: ({ target }) => save(target.value) });
  return [
    h("div.row.spread", h("p.eyebrow", name), badge(statusNames(true)[item.status], item.status)),
    conceptDetails(item.concept),
    relatives(item),
    may("reviewer") &&
      h(
        "div.questions",
        wording &&
          field(
            keyed(wording(item.finding), "W"),
            input("wording", draft.answers.wording, (text) => draft.answer("wording", text.trim())),
          ),
        field(
          keyed("Comment", "C"),
          input("comment", draft.comment, (text) => (draft.comment = text)),
        ),
      ),
  ];
}

function repairPanel(desk) {
  const { item, options } = desk.draft;
  const outright = item.decisions.filter((each) => each.target_id === null);
  return [
    h("h2.eyebrow", "Evidence"),
    h(
      "ul.examples",
      item.finding.evidence.map((line) => h("li", line)),
    ),
    h("h2.eyebrow", "Repairs"),
    outright.map((decision) => h("div.option", decisionLine(desk, decision))),
    h(
      "ol.options",
      options.map((option, position) => repairCard(desk, option, position)),
    ),
    h("p.muted", `If you turn it down: ${flawOf(item).rejected.toLowerCase()}.`),
  ];
}

function repairCard(desk, { concept, suggestion, decisions }, position) {
  const { item, selected } = desk.draft;
  const onclick = () => desk.act(() => desk.edit((draft) => draft.select(position)));
  const isOther = concept.id !== item.concept.id;
  return h(
    "li.option",
    { "aria-current": position === selected, onclick },
    h(
      "div.summary",
      h("kbd", position + 1),
      h("h3", flawOf(item).repair(concept, item)),
      concept.code && isOther && h("span.id", concept.code),
      suggestion
        ? h(
            "span.confidence",
            { title: "Confidence" },
            meter(suggestion.confidence),
            decimal(suggestion.confidence),
          )
        : badge("picked"),
    ),
    isOther && path(concept),
    isOther &&
      position === selected &&
      h(
        desk.brief ? "div.details.brief" : "div.details",
        description(concept),
        otherLabels(concept.alt_labels, desk.brief ? 3 : Infinity),
      ),
    decisions.map((decision) => decisionLine(desk, decision)),
  );
}

const finished = ({ queue, run }) => [
  h("h2.title", queue.items.length ? "That was the last one" : "Nothing to show"),
  h("p.muted", queue.items.length ? "You have been through this queue." : "No finding fits."),
  h("div.row", h("a.button.primary", { href: `#/runs/${run.id}/result` }, "See the result")),
];
