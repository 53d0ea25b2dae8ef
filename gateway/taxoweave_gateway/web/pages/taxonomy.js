// A stored taxonomy: its concepts, what changed in it, and similarity within it.

import { all, get, post, url } from "../lib/api.js";
import { fill, filler, go, h } from "../lib/dom.js";
import { clip, count } from "../lib/format.js";
import { may } from "../lib/user.js";
import { card, notes, tabs } from "../parts/blocks.js";
import { conceptDetails } from "../parts/concept.js";
import { form, searchBox } from "../parts/controls.js";
import { conceptList } from "../parts/tree.js";
import { changesView } from "./changes.js";
import { editButtons } from "./editing.js";
import { similarityView } from "./similarity.js";

const VIEWS = [
  ["concepts", "Concepts", conceptsView],
  ["changes", "Changes", changesView],
  ["similarity", "Similarity", similarityView],
];
const FORMATS = [
  ["csv", "CSV"],
  ["xlsx", "Excel"],
  ["skos", "SKOS"],
  ["json", "JSON"],
];

export async function taxonomyPage({ id, tab, query }) {
  const taxonomy = await get(`taxonomies/${id}`);
  const [current, , view] = VIEWS.find(([name]) => name === tab) ?? VIEWS[0];
  const size = [
    count(taxonomy.concepts, "concept"),
    count(taxonomy.labels, "label"),
    count(taxonomy.depth, "level"),
  ];
  const version = `Version ${taxonomy.version}${taxonomy.current ? "" : ", not the current one"}`;
  const start = (kind, text) =>
    h("a.button", { href: `#/new/${kind}?taxonomy=${taxonomy.reference}` }, text);
  return h(
    "div.frame",
    h(
      "div.heading",
      h("h1", taxonomy.name),
      tabs(`#/taxonomies/${id}`, VIEWS, current),
      h(
        "div.row",
        h("span.muted", size.join(" · ")),
        h("a", { href: `#/library/taxonomies/${taxonomy.entry}` }, version),
        may("admin") && [start("alignments", "Align"), start("enrichments", "Enrich")],
        may("admin") && (taxonomy.depth > 1 ? start("audits", "Audit") : start("builds", "Build")),
      ),
    ),
    h("div.page", await Promise.all([droppedTerms(taxonomy), view(taxonomy, query)])),
  );
}

async function droppedTerms({ reference, current }) {
  const terms = current ? await all(`taxonomies/${reference}/dropped`) : [];
  if (!terms.length) return null;
  async function carry() {
    go(`#/taxonomies/${(await post(`taxonomies/${reference}/carry-over`)).reference}/changes`);
  }
  const labels = clip(terms.map((each) => each.label).join(", "), 300);
  const text = `This version lacks ${count(terms.length, "term")} that reviews had added: ${labels}`;
  const button = may("admin") && h("button", "Carry them over");
  return form("form.stack", carry, h("div.row", h("p.notice.warn", text), button));
}

async function conceptsView(taxonomy, query) {
  const editing = (concept) => may("admin") && taxonomy.current && editButtons(taxonomy, concept);
  const list = h("div.scroll");
  const details = h(
    "section.card",
    { "aria-label": "Concept" },
    h("p.empty", "Choose a concept to see its labels and description."),
    editing(),
  );
  function choose(concept, button) {
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    if (button) button.ariaCurrent = true;
    fill(details, conceptDetails(concept), editing(concept));
  }
  const show = filler(list);
  const search = (q) => show(conceptList(taxonomy.id, { q }, choose));
  await search("");
  if (query.has("concept")) {
    const asked = { q: query.get("concept").slice(0, 500), limit: 1 };
    for (const concept of (await get(`taxonomies/${taxonomy.id}/concepts`, asked)).items)
      choose(concept);
  }
  // A few roots say little by themselves, so their first level is shown too.
  if (taxonomy.roots <= 12)
    for (const twisty of list.querySelectorAll("button.twisty")) twisty.click();
  const downloads = FORMATS.map(([format, name]) =>
    h(
      "a.button",
      { href: url(`taxonomies/${taxonomy.reference}/export`, { format }), download: true },
      name,
    ),
  );
  return h(
    "div.columns.top",
    h("div.card", searchBox("Search labels and codes", search), list),
    h(
      "div.stack",
      details,
      card(
        "Import notes",
        notes(taxonomy.notes) || h("p.muted", "Nothing had to be repaired or left out."),
      ),
      card("Download", h("div.row", downloads)),
    ),
  );
}
