// The stored taxonomies, corpora, mappings and word models, and the places to drop new ones.

import { all, upload } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { count, moment, number } from "../lib/format.js";
import { isEarlier, loadLibrary } from "../lib/library.js";
import { toast } from "../lib/toast.js";
import { may } from "../lib/user.js";
import { badge, table } from "../parts/blocks.js";
import { dropZone } from "../parts/drop.js";

const TAXONOMIES = {
  label: "Drop a taxonomy, or choose its files",
  hint: "A table, a list, SKOS, OWL, OBO, ESCO or O*NET",
  options: [
    ["name", "Name"],
    ["language", "Language"],
    ["id_column", "Column of ids"],
    ["label_column", "Column of labels"],
    ["parent_column", "Column of parents"],
    ["code_column", "Column of codes"],
    ["alt_labels_column", "Column of other labels"],
    ["description_column", "Column of descriptions"],
    ["level_columns", "Columns of levels"],
    ["sheet", "Sheet"],
    ["pillar", "ESCO pillar"],
  ],
  send: async (...parts) => go(`#/taxonomies/${(await upload("taxonomies", ...parts)).id}`),
};

const CORPORA = {
  label: "Drop a corpus, or choose its files",
  hint: "Plain text, a table, JSON Lines or Parquet",
  options: [
    ["name", "Name"],
    ["text_field", "Field of the text"],
    ["date_field", "Field of the date"],
    ["group_field", "Field of the group"],
  ],
  async send(...parts) {
    const corpus = await upload("corpora", ...parts);
    toast(`Stored ${count(corpus.documents, "document")} as ${corpus.name}.`);
    go();
  },
};

const MAPPINGS = {
  label: "Drop known mappings, or choose their file",
  hint: "SSSOM, SKOS, OAEI, EURES or a table of two columns",
  multiple: false,
  send: (...parts) => upload("mappings", ...parts).then(() => go()),
};

const MODELS = {
  label: "Drop a word model, or choose its file",
  hint: "word2vec, GloVe or fastText",
  multiple: false,
  send: async (...parts) => go(`#/models/${(await upload("models", ...parts)).id}`),
};

export async function libraryPage() {
  const [{ taxonomies, corpora }, mappings, models] = await Promise.all([
    loadLibrary(),
    all("mappings"),
    all("models"),
  ]);
  const link = (collection) => (each) => h("a", { href: `#/${collection}/${each.id}` }, each.name);
  const amount = (heading, name) => [heading, (each) => number(each[name]), true];
  return h(
    "div.page",
    h("h1", "Library"),
    shelf("Taxonomies", taxonomies, TAXONOMIES, link("taxonomies"), [
      amount("Concepts", "concepts"),
      amount("Levels", "depth"),
    ]),
    shelf("Corpora", corpora, CORPORA, (each) => each.name, [
      ["Text field", (each) => each.text_field],
      amount("Documents", "documents"),
    ]),
    shelf("Known mappings", mappings, MAPPINGS, (each) => each.name, [
      amount("Mappings", "mappings"),
    ]),
    shelf("Word models", models, MODELS, link("models"), [
      amount("Words", "words"),
      amount("Dimensions", "dimensions"),
    ]),
  );
}

function shelf(title, entries, drop, name, columns) {
  const named = [
    "Name",
    (each) => [name(each), " ", isEarlier(each, entries) && badge("earlier version")],
  ];
  const stored = ["Stored", (each) => moment(each.created_at), true];
  const list = entries.length
    ? table([named, ...columns, stored], entries)
    : h("p.empty", "None yet.");
  return h(
    "section.stack",
    h("h2", title),
    h("div.shelf", h("div.card.flush", list), may("admin") && dropZone(drop)),
  );
}
