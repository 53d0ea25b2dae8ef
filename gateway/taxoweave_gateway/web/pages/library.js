// What is stored, kind by kind, and the places to drop new ones.

import { all, upload } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { moment, number } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { may } from "../lib/user.js";
import { badge, table } from "../parts/blocks.js";
import { dropZone } from "../parts/drop.js";
import { nameOf, store } from "../parts/naming.js";
import { PREVIEWED, previewReading } from "../parts/reading.js";
import { entryPage, SHOWN } from "./entry.js";

const TAXONOMIES = {
  label: "Drop a taxonomy, or choose its files",
  hint: "A table, a list, SKOS, OWL, OBO, ESCO or O*NET",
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
};

const MAPPINGS = {
  label: "Drop known mappings, or choose their file",
  hint: "SSSOM, SKOS, OAEI, EURES or a table of two columns",
  multiple: false,
};

const MODELS = {
  label: "Drop a word model, or choose its file",
  hint: "word2vec, GloVe or fastText",
  multiple: false,
};

const BENCHMARKS = {
  label: "Drop word benchmarks, or choose their files",
  hint: "As their publishers ship them, with a folder as a zip",
};

export async function libraryPage({ id, tab }) {
  if (tab) return entryPage(id, tab);
  const entries = await all("library");
  const of = (kind) => entries.filter((each) => each.kind === kind);
  const amount = (heading, name) => [heading, (each) => number(each.summary[name]), true];
  return h(
    "div.page",
    h("h1", "Library"),
    shelf("Taxonomies", "taxonomies", of("taxonomy"), TAXONOMIES, [
      amount("Concepts", "concepts"),
      amount("Levels", "depth"),
    ]),
    shelf("Corpora", "corpora", of("corpus"), CORPORA, [
      ["Text field", (each) => each.summary.text_field],
      amount("Documents", "documents"),
    ]),
    shelf("Known mappings", "mappings", of("mappings"), MAPPINGS, [amount("Mappings", "mappings")]),
    shelf("Tuned encoders", "encoders", of("encoder"), null, [amount("Concepts", "concepts")]),
    shelf("Word models", "models", of("model"), MODELS, [
      amount("Words", "words"),
      amount("Dimensions", "dimensions"),
    ]),
    shelf("Word benchmarks", "benchmarks", of("benchmarks"), BENCHMARKS, []),
  );
}

const previewAndStore = (collection, files) =>
  previewReading({
    collection,
    title: `How ${files.length > 1 ? "these files are" : `${files[0].name} is`} read`,
    action: "Store it",
    name: nameOf(files),
    preview: (options) => upload(`preview/${collection}`, files, options),
    commit: (fields) => store(collection, files, fields),
  });

function shelf(title, collection, entries, drop, columns) {
  const page = (each) => SHOWN.includes(collection) && `#/${collection}/${each.reference}`;
  async function send(files, fields) {
    // The drop zone is busy while files travel, but not while the user looks at a preview.
    if (PREVIEWED.includes(collection)) previewAndStore(collection, files).then(show);
    else show(await store(collection, files, fields));
  }
  function show(stored) {
    if (!stored) return;
    if (!page(stored)) toast(`Stored as ${stored.name}.`);
    go(page(stored) || undefined);
  }
  const name = (each) => [
    page(each) ? h("a", { href: page(each) }, each.name) : each.name,
    " ",
    !each.named && badge("unnamed"),
  ];
  function manage(each) {
    const text = may("admin") ? "Manage" : "History";
    const href = `#/library/${collection}/${each.entry}`;
    return h("a", { href, "aria-label": `${text} ${each.name}` }, text);
  }
  const every = [
    ["Name", name],
    ...columns,
    ["Version", (each) => each.version, true],
    ["Stored", (each) => moment(each.created_at), true],
    ["Entry", manage],
  ];
  const list = entries.length ? table(every, entries) : h("p.empty", "None yet.");
  const add = drop ? dropZone({ ...drop, send }) : h("a", { href: "#/new/tunings" }, "Tune one");
  return h(
    "section.stack",
    h("h2", title),
    h("div.shelf", h("div.card.flush", list), may("admin") && add),
  );
}
