// An item's suggested targets, each with its evidence and the votes on it.

import { h } from "../lib/dom.js";
import { RELATIONS, TERM_RELATIONS, decimal, percent, words } from "../lib/format.js";
import { may } from "../lib/user.js";
import { badge, meter } from "../parts/blocks.js";
import { description, otherLabels, path } from "../parts/concept.js";
import { select } from "../parts/controls.js";
import { adviceLine, decisionLine } from "./decisions.js";
import { splitBanner } from "./split.js";
import { placeDetails } from "./term.js";

export function optionList(desk) {
  const { options, item } = desk.draft;
  const outright = item.decisions.filter((each) => each.target_id === null);
  return [
    splitBanner(desk),
    outright.map((decision) => h("div.option", decisionLine(desk, decision))),
    options.length
      ? h(
          "ol.options",
          options.map((option, position) => optionCard(desk, option, position)),
        )
      : h("p.empty", "Nothing was suggested. Search the target, or mark it as having no match."),
  ];
}

function optionCard(desk, option, position) {
  const { concept, suggestion } = option;
  const selected = position === desk.draft.selected;
  const onclick = () => selected || desk.act(() => desk.edit((draft) => draft.select(position)));
  const confidence = suggestion
    ? h(
        "span.confidence",
        { title: "Confidence" },
        meter(suggestion.confidence),
        decimal(suggestion.confidence),
      )
    : !option.isFormer && badge("picked");
  return h(
    "li.option",
    { "aria-current": selected, onclick },
    h(
      "div.summary",
      h(desk.ofTerms || position > 8 ? "span.rank" : "kbd", position + 1),
      h("h3", concept.label),
      code(concept),
      isOutside(desk, concept) && badge("outside the run's level", "disputed"),
      option.isFormer && badge("matched before", "disputed"),
      suggestion?.proposed && badge("proposed", "running"),
      option.fit && !selected && badge(`fit ${option.fit}`),
      relation(desk, option, selected),
      confidence,
    ),
    path(concept),
    selected
      ? h(
          desk.brief ? "div.details.brief" : "div.details",
          description(concept),
          otherLabels(concept.alt_labels, desk.brief ? 3 : Infinity),
          suggestion?.evidence && evidence(suggestion.evidence),
          desk.ofTerms && placeDetails(desk, option),
        )
      : concept.description && h("p.glimpse", concept.description),
    option.decisions.map((decision) => decisionLine(desk, decision)),
    adviceLine(option),
  );
}

/** An id stands in for a missing code, unless it is an IRI or only repeats the label. */
function code({ code, id, label }) {
  const shown = code || (id !== label && id.length <= 12 && id);
  return shown && h("span.id", shown);
}

function isOutside({ ofTerms, run }, { path, children }) {
  const { level } = run.request;
  if (ofTerms || !level) return false;
  return level === "leaves" ? children > 0 : path.length + 1 !== level;
}

function relation(desk, option, selected) {
  const names = desk.ofTerms ? TERM_RELATIONS : RELATIONS;
  if (!selected || !may("reviewer")) return h("span.relation", names[option.relation]);
  function onchange({ target }) {
    target.blur();
    desk.edit((draft) => draft.relations.set(option.concept.id, target.value));
  }
  const about = desk.ofTerms ? "What the term becomes (T)" : "What the target is to the source (T)";
  return select(
    { id: "relation", "aria-label": "Relation", title: about, onchange },
    Object.entries(names),
    option.relation,
  );
}

function evidence({ source_label, target_label, shares }) {
  const signals = Object.entries(shares)
    .sort(([, one], [, other]) => other - one)
    .filter(([, share]) => share >= 0.005);
  return h(
    "div.evidence",
    h(
      "p",
      h("span.muted", "Closest labels "),
      h("q", source_label),
      h("span.muted", " and "),
      h("q", target_label),
    ),
    h(
      "dl.signals",
      signals.map(([name, share]) =>
        h("div", h("dt", words(name)), h("dd", meter(share), percent(share))),
      ),
    ),
  );
}
