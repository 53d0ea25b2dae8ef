// One entry of the library: its versions, its name, and deleting it.

import { all, post, remove } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { count, moment, words } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { may } from "../lib/user.js";
import { badge, card, table } from "../parts/blocks.js";
import { field, form, openDialog } from "../parts/controls.js";
import { PREVIEWED, previewReading } from "../parts/reading.js";

/** The collections whose content has a page of its own. */
export const SHOWN = ["taxonomies", "mappings", "models"];

export async function entryPage(collection, entry) {
  const path = `${collection}/${entry}`;
  const versions = await all(`${path}/history`);
  const [current] = versions;
  const admin = may("admin");
  function title(version) {
    const text = `Version ${version.version}`;
    const href = `#/${collection}/${version.reference}`;
    const link = SHOWN.includes(collection) ? h("a", { href }, text) : text;
    return [link, " ", version.current && badge("current", "accepted")];
  }
  async function revert({ version }) {
    await post(`${path}/revert`, { version, replaces: current.version });
    toast(`${current.name} is as it was in version ${version}.`);
    go();
  }
  function actions(version) {
    const own = `version ${version.version}`;
    const ask = () => confirmDeletion(`${collection}/${version.reference}`, own);
    const button = (text, label, onclick) => h("button", { "aria-label": label, onclick }, text);
    return h(
      "div.row",
      !version.current && button("Revert", `Revert to ${own}`, () => revert(version)),
      button("Delete", `Delete ${own}`, ask),
    );
  }
  const columns = [
    ["Version", title],
    ["Made by", cause],
    ["Stored", (version) => moment(version.created_at)],
    ...(admin && versions.length > 1 ? [["Actions", actions]] : []),
  ];
  return h(
    "div.page",
    h("div.row.spread", h("h1", current.name), admin && rereading(collection, versions)),
    !current.named && h("p.notice", `No name stands for this entry. Its id is ${current.entry}.`),
    h("div.card.flush", table(columns, versions)),
    admin && h("div.columns.top", renaming(path, current), deleting(path, versions)),
  );
}

function cause({ change, details, author }) {
  const text = { apply: "Applying a review", revert: `Reverting to version ${details.restored}` };
  const what = (change === "edit" && details.edits[0]) || (text[change] ?? words(change));
  return [
    details.run ? h("a", { href: `#/runs/${details.run}` }, what) : what,
    author && h("span.muted", ` · ${author}`),
  ];
}

function rereading(collection, versions) {
  const read = versions.find((version) => version.details.files);
  if (!PREVIEWED.includes(collection) || !read) return null;
  const path = `${collection}/${read.reference}`;
  async function onclick() {
    const stored = await previewReading({
      collection,
      title: `How ${read.name} is read`,
      action: "Make this the next version",
      stated: read.details.options,
      preview: (options) => post(`${path}/preview`, options),
      commit: (options) => post(`${path}/reread`, options),
    });
    if (!stored) return;
    if (stored.version === versions[0].version) toast("That reading changes nothing.");
    go();
  }
  return h("button", { onclick }, "Read again…");
}

function renaming(path, { name }) {
  const rename = (body) => post(`${path}/rename`, body).then(() => go());
  const input = h("input", { name: "name", value: name, required: true, maxlength: 200 });
  const hint = "Its versions and its runs stay with it. The old name becomes free.";
  return card("Rename", form("form.stack", rename, field("Name", input, hint), h("button", "Rename")));
}

function deleting(path, versions) {
  const what = `${versions[0].name}, with ${count(versions.length, "version")}`;
  const ask = () => confirmDeletion(path, what, "#/library");
  return card(
    "Delete",
    h("p.muted", "Any runs that use it are listed first."),
    h("div.row", h("button", { onclick: ask }, "Delete…")),
  );
}

async function confirmDeletion(path, what, next) {
  const runs = await all(`${path}/dependents`);
  async function proceed() {
    // Newest first, so a re-ranking goes before the run whose votes it shares.
    for (; runs.length; runs.shift()) {
      await remove(`runs/${runs[0].id}`, { votes: runs[0].votes > 0 });
    }
    await remove(path);
    dialog.close();
    go(next);
  }
  const run = ({ id, kind, votes }) =>
    h("li", h("a", { href: `#/runs/${id}` }, words(kind)), ` with ${count(votes, "vote")}`);
  const agreed = h("input", { type: "checkbox", required: true });
  const dialog = openDialog(
    `Delete ${what}?`,
    form(
      "form.stack",
      proceed,
      runs.length > 0 && [
        h("p", `It is used by ${count(runs.length, "run")}:`),
        h("ul.notice.warn", runs.map(run)),
        h("label.row", agreed, "Delete these runs and their votes too"),
      ],
      h("p.muted", "This cannot be undone."),
      h("div.row", h("button.primary", "Delete for good")),
    ),
  );
}
