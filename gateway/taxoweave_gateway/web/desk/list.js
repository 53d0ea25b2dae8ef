// The queue down the side, with its filters.

import { fill, h } from "../lib/dom.js";
import { decimal, number, statusNames } from "../lib/format.js";
import { may } from "../lib/user.js";
import { searchBox, select } from "../parts/controls.js";
import { askBulk, samplePanel } from "./bulk.js";

const ORDERS = [
  ["informative", "Most useful"],
  ["uncertain", "Least certain"],
  ["certain", "Most certain"],
  ["listed", "As listed"],
];

export function queuePanel(desk, progress) {
  const names = statusNames(desk.ofTerms);
  const list = h("ol.queue");
  const position = h("span.muted");
  const more = h("button.quiet", { onclick: () => desk.fetchMore() }, "More");
  const rows = new WeakMap();

  function row(item) {
    const open = (event) => {
      event.currentTarget.blur();
      desk.act(() => desk.goTo(desk.queue.indexOf(item.id)));
    };
    const status = h("span.key", {
      "data-tone": item.status,
      role: "img",
      "aria-label": names[item.status],
      title: names[item.status],
    });
    const button = h(
      "button",
      { onclick: open },
      status,
      h("span.label", item.label),
      h("small", decimal(item.suggestions[0]?.confidence)),
    );
    rows.set(item, h("li", button));
    return rows.get(item);
  }

  // Only the rows that changed are touched, as a long sitting makes a long list.
  desk.onQueue = () => {
    const { items, total, left } = desk.queue;
    let old = list.firstChild;
    for (const item of items) {
      const node = rows.get(item) ?? row(item);
      if (node !== old) old ? old.replaceWith(node) : list.append(node);
      old = node.nextSibling;
    }
    while (list.children.length > items.length) list.lastChild.remove();
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = list.children[desk.at];
    current?.setAttribute("aria-current", "true");
    if (current !== shown) (shown = current)?.scrollIntoView({ block: "nearest" });
    more.hidden = !left;
    fill(position, `${number(Math.min(desk.at + 1, total))} of ${number(total)}`);
  };
  let shown;

  const bulk =
    may("reviewer") &&
    desk.run.result.suggestions &&
    h("button.quiet", { onclick: () => askBulk(desk) }, "Accept proposed…");
  return h(
    "section.side",
    { "aria-label": "Queue" },
    filters(desk, progress, names),
    samplePanel(desk),
    h("div.scroll", list, more),
    h("div.row.spread.foot", position, bulk),
  );
}

function filters(desk, progress, names) {
  const { filter } = desk.queue;
  function change(changes) {
    const changed = { ...desk.queue.filter, ...changes };
    const query = new URLSearchParams(Object.entries(changed).filter(([, value]) => value));
    history.replaceState(null, "", `#/runs/${desk.run.id}/review?${query}`);
    return desk.act(() => desk.load(changed));
  }
  function choice(name, label, options) {
    function onchange({ target }) {
      target.blur();
      change({ [name]: target.value });
    }
    return select({ "aria-label": label, onchange }, options, filter[name]);
  }
  const shows = [["all", "All"], ["unseen", "New to me"], ...Object.entries(names)];
  if (progress.changed) shows.push(["changed", "Changed"]);
  if (progress.by_model || filter.show === "model") shows.push(["model", "By a model"]);
  if (filter.show === "sample") shows.push(["sample", "Spot check"]);
  const everywhere = ({ target }) => change({ branch: null }).then(() => target.remove());
  return h(
    "div.filters",
    searchBox("Filter by label", (q) => change({ q }), { id: "filter", value: filter.q }),
    choice("show", "Show", shows),
    choice("order", "Order", ORDERS.slice(desk.ofTerms ? 1 : 0)),
    filter.branch && h("button", { onclick: everywhere }, "One branch only: show all"),
  );
}
