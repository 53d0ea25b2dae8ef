// A keeper's edits of one concept, each of which makes a version.

import { post } from "../lib/api.js";
import { fill, go, h } from "../lib/dom.js";
import { toast } from "../lib/toast.js";
import { user } from "../lib/user.js";
import { field, form, openDialog } from "../parts/controls.js";
import { pickConcept } from "../desk/picker.js";

/** The buttons for a concept, or with none the one that adds a concept at the top. */
export function editButtons(taxonomy, concept) {
  const button = (text, edit) => h("button", { onclick: () => edit(taxonomy, concept) }, text);
  if (!concept) return h("div.row", button("Add a concept at the top…", add));
  return h(
    "div.row",
    { role: "group", "aria-label": "Edit" },
    button("Rename…", rename),
    button("Move…", move),
    !concept.deprecated && [button("Add under it…", add), button("Retire…", retire)],
  );
}

function ask(taxonomy, title, action, request, ...children) {
  async function save(values) {
    // Sent to the entry, so that it builds on whatever others have saved meanwhile.
    const edit = { ...request(values), author: user.name };
    const { entry, version, concept_id } = await post(`taxonomies/${taxonomy.entry}/edits`, edit);
    dialog.close();
    toast(`Saved as version ${version}.`);
    go(`#/taxonomies/${entry}/concepts?${new URLSearchParams({ concept: concept_id })}`);
  }
  const submit = h("div.row", h("button.primary", action));
  const dialog = openDialog(title, form("form.stack", save, children, submit));
}

const labelField = (value) =>
  field("Label", h("input", { name: "label", required: true, autofocus: true, value }));

/** A concept to choose, or none, which `otherwise` describes. */
function choice(taxonomy, what, otherwise) {
  const [shown, own] = [h("p"), { id: null }];
  function set(concept) {
    own.id = concept?.id ?? null;
    fill(shown, concept ? [`${what}: `, h("strong", concept.label)] : otherwise);
  }
  set(null);
  const onclick = () => pickConcept(taxonomy.id, what, set);
  const choose = h("button", { type: "button", onclick }, "Choose…");
  return Object.assign(own, { node: h("div.row.spread", shown, choose) });
}

function rename(taxonomy, { id, label, suggested }) {
  const keep = h("input", { type: "checkbox", checked: true });
  ask(
    taxonomy,
    `Rename “${label}”`,
    "Rename",
    (values) => ({ edit: "rename", concept: id, label: values.label, keep_label: keep.checked }),
    labelField(label),
    !suggested && h("label.row", keep, "Keep the old label as a synonym"),
  );
}

function move(taxonomy, { id, label, path }) {
  const parent = choice(taxonomy, "New parent", "Without a new parent, it goes to the top.");
  ask(
    taxonomy,
    `Move “${label}”`,
    "Move",
    () => ({ edit: "move", concept: id, parent: parent.id, instead_of: path.at(-1)?.id }),
    h("p.muted", "All that is under it goes with it, and it keeps its code."),
    parent.node,
  );
}

const add = (taxonomy, parent) =>
  ask(
    taxonomy,
    parent ? `Add a concept under “${parent.label}”` : "Add a concept at the top",
    "Add",
    (values) => ({ edit: "add", parent: parent?.id, ...values }),
    labelField(),
    field("Description", h("input", { name: "description" })),
    field("Code", h("input", { name: "code" }), "By default, the next in its place."),
  );

function retire(taxonomy, { id, label }) {
  const successor = choice(taxonomy, "Successor", "Without a successor, its children move up.");
  ask(
    taxonomy,
    `Retire “${label}”`,
    "Retire",
    () => ({ edit: "retire", concept: id, successor: successor.id }),
    h("p.muted", "It stays in exports, marked as deprecated, and is no longer suggested."),
    successor.node,
  );
}
