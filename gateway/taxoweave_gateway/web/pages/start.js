// The form that starts a run.

import { all, post } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { choices, loadLibrary } from "../lib/library.js";
import { tabs } from "../parts/blocks.js";
import { field, form, select } from "../parts/controls.js";

const NUMBERS = ["level", "top", "limit"];

const stored = (label, name, entries, chosen, hint) =>
  field(
    label,
    select({ name, required: true }, [["", "Choose…"], ...choices(entries)], chosen),
    hint,
  );

const whole = (label, name, placeholder, hint) =>
  field(label, h("input", { name, type: "number", min: 1, placeholder }), hint);

const optional = (label, name, entries, hint) =>
  field(label, select({ name }, [["", "None"], ...choices(entries)]), hint);

const encoder = (encoders) =>
  field(
    "Sentence encoder",
    select({ name: "encoder" }, [
      ["", "The default"],
      ...choices(encoders),
      ["none", "None: quicker, but blind to meaning"],
    ]),
  );

const more = (...fields) => h("details", h("summary", "More options"), h("div.fields", fields));

const method = (options) => field("Method", select({ name: "method" }, options));

const corpusFields = ({ taxonomies, corpora }, chosen) => [
  stored("Taxonomy", "taxonomy", taxonomies, chosen),
  stored("Corpus", "corpus", corpora),
  field("Field to read", h("input", { name: "field", placeholder: "The corpus's text field" })),
];

const KINDS = {
  alignments: {
    tab: "Align",
    about: "Rank the target's concepts for every concept of the source.",
    fields: ({ taxonomies, mappings, encoders }, chosen) => [
      stored("Source", "source", taxonomies, chosen, "Each of its concepts gets suggestions."),
      stored("Target", "target", taxonomies),
      method([
        ["", "Fused: labels, meaning and structure"],
        ["weta", "WETA, as published"],
      ]),
      more(
        optional("Known mappings", "known", mappings),
        encoder(encoders),
        whole("Target level", "level", "Any", "Offer only this level's concepts."),
        whole("Suggestions for each", "top", 5),
      ),
    ],
  },
  enrichments: {
    tab: "Enrich",
    about: "Find the terms of a corpus that a taxonomy lacks, and where they belong.",
    fields: (library, chosen) => [
      corpusFields(library, chosen),
      method([
        ["", "Mined: terms that look like the labels"],
        ["nee", "NEE, as published"],
        ["neo", "NEO, as published: occupations"],
        ["nes", "NES, as published: skills"],
      ]),
      optional(
        "Skills",
        "skills",
        library.taxonomies,
        "With a taxonomy of skills, each term gets a skill-gap chart. NEO needs one.",
      ),
      more(
        whole("Most terms", "limit", 1000),
        field(
          "Order",
          select({ name: "sort" }, [
            ["", "Best first"],
            ["count", "Commonest first"],
            ["emerging", "Fastest growing first"],
          ]),
        ),
        field("Start from a word", h("input", { name: "word" })),
        field(
          "Start from a branch",
          h("input", { name: "branch", placeholder: "An id, code or label" }),
        ),
        encoder(library.encoders),
      ),
    ],
  },
  placements: {
    tab: "Place",
    about: "Suggest parents in a taxonomy for terms that you have already.",
    fields: ({ taxonomies, encoders }, chosen) => [
      stored("Taxonomy", "taxonomy", taxonomies, chosen),
      stored("Terms", "terms", taxonomies, null, "A list that was uploaded as a taxonomy."),
      more(whole("Suggestions for each", "top", 5), encoder(encoders)),
    ],
  },
  tunings: {
    tab: "Tune",
    about: "Teach the sentence encoder a taxonomy's own wording, for better suggestions from it.",
    fields: ({ taxonomies, mappings }, chosen) => [
      stored("Taxonomy", "taxonomy", taxonomies, chosen),
      field("Name of the encoder", h("input", { name: "name", required: true, maxlength: 190 })),
      more(
        optional("Known mappings", "known", mappings),
        optional("Their source", "source", taxonomies, "Needed if the mappings have no labels."),
      ),
    ],
  },
  audits: {
    tab: "Audit",
    about: "Find misplaced concepts, duplicates and other flaws in a taxonomy.",
    fields: ({ taxonomies, encoders }, chosen) => [
      stored("Taxonomy", "taxonomy", taxonomies, chosen),
      more(whole("Most findings", "limit", 1000), encoder(encoders)),
    ],
  },
  builds: {
    tab: "Build",
    about: "Make a taxonomy of a list of terms.",
    fields: ({ taxonomies, corpora, encoders }, chosen) => [
      stored("Terms", "terms", taxonomies, chosen, "A list that was uploaded as a taxonomy."),
      optional("Corpus", "corpus", corpora, "Texts that say things like “metals such as iron”."),
      field(
        "Terms without a parent",
        select({ name: "headings" }, [
          ["", "Leave them at the top"],
          ["true", "Group them under suggested headings"],
        ]),
      ),
      more(field("Name of the result", h("input", { name: "name" })), encoder(encoders)),
    ],
  },
  trainings: {
    tab: "Train",
    about: "Train word models on a corpus, and keep the one that best follows a taxonomy.",
    fields: corpusFields,
  },
};

export async function startPage({ id, query }) {
  const kind = Object.hasOwn(KINDS, id) ? id : "alignments";
  const lists = [loadLibrary(), all("mappings"), all("encoders")];
  const [library, mappings, encoders] = await Promise.all(lists);
  async function start(request) {
    for (const name of NUMBERS) request[name] &&= Number(request[name]);
    go(`#/runs/${(await post(kind, request)).id}`);
  }
  return h(
    "div.page.narrow",
    h("h1", "New run"),
    tabs(
      "#/new",
      Object.entries(KINDS).map(([name, { tab }]) => [name, tab]),
      kind,
    ),
    form(
      "form.card.stack",
      start,
      h("p.muted", KINDS[kind].about),
      KINDS[kind].fields({ ...library, mappings, encoders }, query.get("taxonomy")),
      h(
        "div.row.spread",
        h("button.primary", "Start"),
        h("a", { href: "#/library" }, "Upload files"),
      ),
    ),
  );
}
