// A word model: a word's neighbours, and a map of its terms.

import { all, get, post } from "../lib/api.js";
import { fill, filler, h } from "../lib/dom.js";
import { count, decimal, number } from "../lib/format.js";
import { choices, referenceTo } from "../lib/library.js";
import { termMap } from "../charts/map.js";
import { card, meter, table } from "../parts/blocks.js";
import { field, form, select } from "../parts/controls.js";

export async function modelPage({ id }) {
  const [model, taxonomies] = await Promise.all([get(`models/${id}`), all("taxonomies")]);
  return h(
    "div.page",
    h(
      "div.row.spread",
      h("h1", model.name),
      h("span.muted", `${count(model.words, "word")} · ${count(model.dimensions, "dimension")}`),
    ),
    modelExplorer(model.id, taxonomies),
  );
}

export function modelExplorer(model, taxonomies, taxonomy) {
  const word = h("input", { name: "text", required: true });
  const found = h("div", h("p.empty", "Type a word, or choose one on the map."));
  const search = form(
    "form.inline",
    findNeighbours,
    field("Word or phrase", word),
    h("button", "Find"),
  );
  function choose(text) {
    word.value = text;
    search.requestSubmit();
  }
  async function findNeighbours({ text }) {
    const [neighbours] = (await post("neighbours", { model, texts: [text], top: 12 })).neighbours;
    const columns = [
      [
        "Neighbour",
        (each) =>
          h("button.link", { onclick: () => choose(each.word) }, each.word.replaceAll("_", " ")),
      ],
      ["Count", (each) => (each.count ? number(each.count) : "–"), true],
      ["Cosine", (each) => [meter(each.cosine), " ", decimal(each.cosine)], true],
    ];
    fill(
      found,
      neighbours.length
        ? table(columns, neighbours)
        : h("p.empty", "The model does not know this word."),
    );
  }

  const picture = h("div");
  const show = filler(picture);
  function draw() {
    fill(
      picture,
      h(
        "p.empty",
        colouring.value ? "Laying out the terms…" : "Choose a taxonomy to colour the terms by.",
      ),
    );
    if (!colouring.value) return;
    show(
      get(`models/${model}/map`, { taxonomy: colouring.value }).then(({ points }) =>
        termMap(points, choose),
      ),
    );
  }
  const colouring = select(
    { onchange: draw },
    [["", "Choose…"], ...choices(taxonomies)],
    referenceTo(taxonomy, taxonomies),
  );
  draw();
  return h(
    "div.shelf",
    card(
      "Map of the terms",
      h("div.row", field("Coloured by the concepts of", colouring)),
      picture,
    ),
    card("Neighbours", search, found),
  );
}
