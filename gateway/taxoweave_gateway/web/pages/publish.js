// What comes out of a review: files, a new version, or the next run.

import { post, url } from "../lib/api.js";
import { filler, go, h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { choices } from "../lib/library.js";
import { toast } from "../lib/toast.js";
import { may, user } from "../lib/user.js";
import { card } from "../parts/blocks.js";
import { field, form, select } from "../parts/controls.js";
import { stepList } from "../parts/steps.js";
import { applyingCard } from "./applying.js";
import { sheetCard } from "./sheet.js";
import { consultationCard } from "./trust.js";

const FORMATS = [
  ["sssom", "SSSOM", "With reviewers, rejections and sources that have no match"],
  ["correspondence", "Correspondence", "Codes, titles, “part of” flags and weights, for Excel"],
  ["xkos", "XKOS", "The same, as Turtle"],
  ["skos", "SKOS", "Accepted mappings, as Turtle"],
  ["oaei", "OAEI Alignment", "Accepted mappings, as RDF/XML"],
  ["eures", "EURES table", "Accepted mappings and sources that have no match"],
  ["xlsx", "Excel", "Every decision, with reviewers and comments"],
  ["csv", "CSV", "The same, as plain text"],
  ["json", "JSON", "The same, as records"],
];

const download = (href, text) => h("a.button", { href, download: true }, text);

export async function publishView({ run, library, progress }) {
  const admin = may("admin");
  return h(
    "div.page",
    h(
      "div.columns.top",
      h(
        "div.stack",
        admin && progress.of_terms && applyingCard(run),
        decisions(run, progress),
        card(
          "Export the suggestions",
          h("p.muted", "All of them as the engine made them, without the votes."),
          h(
            "div.row",
            [
              ["xlsx", "Excel"],
              ["csv", "CSV"],
            ].map(([format, name]) =>
              download(url(`runs/${run.id}/export`, { format }), `All, as ${name}`),
            ),
          ),
        ),
      ),
      h(
        "div.stack",
        sheetCard(run, progress),
        steps(run),
        admin && (await consultationCard(run)),
        admin && run.kind === "alignment" && [reranking(run), carrying(run, library)],
      ),
    ),
  );
}

function decisions(run, { statuses }) {
  const pending = statuses.open + statuses.unsure + statuses.disputed;
  return card(
    "Export the decisions",
    pending > 0 &&
      h("p.muted", `Only what is decided goes out. Still undecided: ${number(pending)}.`),
    run.request.export_known &&
      h("p.muted", "Any known mappings go out too. Rows that no person has looked at are marked."),
    h(
      "ul.downloads",
      FORMATS.map(([format, name, about]) =>
        h("li", download(url(`runs/${run.id}/decisions`, { format }), name), h("small", about)),
      ),
    ),
  );
}

export function steps(run) {
  async function undo(step) {
    const undone = await post(`runs/${run.id}/votes/undo`, { step, reviewer: user.name });
    toast(`Undid ${count(undone.count, "vote")}.`);
    go();
  }
  const list = h("div");
  filler(list)(stepList(run.id, undo));
  return card("Steps", list);
}

const starting = (path) => async (body) => go(`#/runs/${(await post(path, body)).id}`);

const reranking = (run) =>
  card(
    "Re-rank",
    h("p.muted", "Align again, with the decisions so far as known mappings. All votes are kept."),
    form("form.stack", starting(`runs/${run.id}/rerank`), h("button", "Re-rank")),
  );

function carrying(run, { taxonomies }) {
  function version(name, label) {
    const others = choices(taxonomies.filter((each) => each.id !== run.request[name]));
    return field(label, select({ name }, [["", "Unchanged"], ...others]));
  }
  return card(
    "Carry over to a new version",
    h("p.muted", "Decisions that still hold are kept, and what changed is queued with the reason."),
    form(
      "form.stack",
      starting(`runs/${run.id}/carry-over`),
      h("div.fields", version("source", "New source"), version("target", "New target")),
      h("button", "Carry over"),
    ),
  );
}
