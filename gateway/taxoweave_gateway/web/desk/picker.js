// Finding a concept that was not suggested.

import { filler, h } from "../lib/dom.js";
import { openDialog, searchBox } from "../parts/controls.js";
import { conceptList } from "../parts/tree.js";

export const pickTarget = (desk) =>
  pickConcept(desk.target, `Another target for “${desk.draft.item.label}”`, (concept) =>
    desk.edit((draft) => draft.pick(concept)),
  );

export function pickConcept(taxonomy, title, picked) {
  const list = h("div.scroll");
  const show = filler(list);
  let searched;
  const search = (q) =>
    q !== searched && show(conceptList(taxonomy, { q: (searched = q) }, choose));
  function choose(concept) {
    dialog.close();
    picked(concept);
  }
  async function onKey(event) {
    const concepts = () =>
      [...list.querySelectorAll("button.concept")].filter((each) => each.checkVisibility());
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      (concepts()[concepts().indexOf(event.target) + step] ?? input).focus();
    } else if (event.key === "Escape") {
      // A search box would only clear itself, and take the keys that are meant for the desk.
      dialog.close();
    } else if (event.key === "Enter" && event.target === input) {
      // The list may still be that of fewer letters.
      await show(conceptList(taxonomy, { q: (searched = input.value) }, choose));
      concepts()[0]?.click();
    }
  }
  const input = searchBox("Search labels and codes", search, { autofocus: true });
  const dialog = openDialog(title, input, list);
  dialog.addEventListener("keydown", onKey);
  search("");
}
