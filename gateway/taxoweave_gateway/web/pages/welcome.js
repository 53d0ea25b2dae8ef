// What a system without runs offers: the packaged example, or an upload.

import { post, upload } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { may } from "../lib/user.js";
import { card } from "../parts/blocks.js";
import { form } from "../parts/controls.js";

const PREFIX = "example-";

export const isExample = (entry) => entry.name.startsWith(PREFIX);

async function example(collection, name, fields) {
  const file = new File([await (await fetch(`app/example/${name}`)).blob()], name);
  // Its own name, so that the example never takes over one of the user's.
  const named = { name: PREFIX + name.split(".")[0], ...fields };
  return (await upload(collection, [file], named)).id;
}

async function align() {
  const source = await example("taxonomies", "agency-jobs.csv");
  const target = await example("taxonomies", "occupations.csv");
  go(`#/runs/${(await post("alignments", { source, target })).id}`);
}

async function enrich() {
  const taxonomy = await example("taxonomies", "occupations.csv");
  const corpus = await example("corpora", "job-ads.jsonl", { date_field: "date" });
  go(`#/runs/${(await post("enrichments", { taxonomy, corpus })).id}`);
}

const offer = (title, text, action, start) =>
  card(title, h("p.muted", text), form("form.stack", start, h("button.primary", action)));

export const exampleOffers = () =>
  h(
    "div.columns",
    offer(
      "Map one taxonomy to another",
      "Match an agency's job list to a classification of occupations. Review the suggestions, " +
        "and export the crosswalk as SSSOM, SKOS or a spreadsheet.",
      "Align the example",
      align,
    ),
    offer(
      "Find what a taxonomy lacks",
      "Read job ads for occupations that the classification does not have yet. Review each " +
        "term and its place, and publish a new version.",
      "Enrich the example",
      enrich,
    ),
  );

export function welcomePage({ taxonomies }) {
  const [href, text] = taxonomies.length
    ? ["#/new", "Start a run on your own files"]
    : ["#/library", "Upload your own files"];
  return h(
    "div.page.welcome",
    h("h1", "Align taxonomies, and enrich them from text"),
    h("p.lead", "Taxoweave makes the suggestions. You and your experts decide."),
    may("admin")
      ? [exampleOffers(), h("p", h("a", { href }, text))]
      : h("p.notice", "There is nothing to review until an admin starts a run."),
  );
}
