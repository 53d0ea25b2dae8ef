// Why two words have their score in a taxonomy.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { decimal, number, percent } from "../lib/format.js";
import { badge, card, figures, meter, table } from "../parts/blocks.js";
import { field, form, select } from "../parts/controls.js";

const MEASURES = [
  ["hss", "HSS"],
  ["hss-taxoss", "HSS, as in TaxoSS"],
  ["path", "Path"],
  ["lch", "Leacock-Chodorow"],
  ["wup", "Wu-Palmer"],
  ["resnik", "Resnik"],
  ["lin", "Lin"],
  ["jcn", "Jiang-Conrath"],
  ["seco", "Seco"],
];

const ANCESTORS = [
  ["Ancestor", (each) => each.concept?.label ?? h("em", "above all roots")],
  ["Depth", (each) => each.depth, true],
  ["Distance", (each) => each.distance, true],
  ["Labels", (each) => number(each.labels), true],
  ["Descendants", (each) => number(each.descendants), true],
  ["Sense pairs", (each) => number(each.sense_pairs), true],
  ["Information", (each) => decimal(each.information, 3), true],
  ["Weight", (each) => [meter(each.weight), " ", percent(each.weight)], true],
];

export function similarityView({ id: taxonomy }) {
  const result = h(
    "div.stack",
    h(
      "p.empty",
      "Give two labels to see their senses, where those meet, and what each meeting weighs.",
    ),
  );
  async function explain({ one, other, measure }) {
    const pair = [one, other];
    const found = await post("similarity/explanation", { taxonomy, measure, pair });
    const near = await Promise.all(
      pair.map((term) => post("similarity/nearest", { taxonomy, measure, term, top: 5 })),
    );
    fill(
      result,
      h("div.card", figures([[new Map(MEASURES).get(measure), decimal(found.score, 3)]])),
      card("Common ancestors", table(ANCESTORS, found.ancestors)),
      h(
        "div.columns.top",
        pair.map((word, side) =>
          senses(word, found.senses[side], found.closest[side], near[side].concepts),
        ),
      ),
    );
  }
  const word = (label, name) => field(label, h("input", { name, required: true }));
  return [
    form(
      "form.inline",
      explain,
      word("First word", "one"),
      word("Second word", "other"),
      field("Measure", select({ name: "measure" }, MEASURES)),
      h("button.primary", "Explain"),
    ),
    result,
  ];
}

function senses(word, own, closest, nearest) {
  const sense = (each) => [
    h("strong", each.label),
    " ",
    own.length > 1 && each.id === closest.id && badge("closest", "accepted"),
    h("p.muted", each.description),
  ];
  return card(
    word,
    table([["Senses", sense]], own),
    table(
      [
        ["Most similar concepts", (each) => each.label],
        ["Score", (each) => decimal(each.score, 3), true],
      ],
      nearest,
    ),
  );
}
