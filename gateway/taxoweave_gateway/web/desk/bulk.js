// Accepting many proposed rows at once.

import { get } from "../lib/api.js";
import { filler, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { field, form, openDialog } from "../parts/controls.js";

export function askBulk(desk) {
  const preview = h("div", { role: "status" });
  const show = filler(preview);
  async function counted(confidence) {
    const found = await get(`runs/${desk.run.id}/votes/bulk`, { confidence });
    return h("p.notice", `${count(found.count, "proposed row")} would be accepted.`);
  }
  const oninput = () => least.validity.valid && show(counted(least.value));
  const range = { type: "number", min: 0, max: 1, step: 0.01, value: 0.9 };
  const least = h("input", {
    name: "confidence",
    required: true,
    autofocus: true,
    oninput,
    ...range,
  });
  async function accept({ confidence }) {
    await desk.act(() => desk.acceptProposed(Number(confidence)));
    dialog.close();
  }
  const dialog = openDialog(
    "Accept proposed rows",
    form(
      "form.stack",
      accept,
      h(
        "p.muted",
        "Only open sources are affected. Their rows are exported as unreviewed. The step can be undone.",
      ),
      field("Least confidence", least),
      preview,
      h("button.primary", "Accept them"),
    ),
  );
  oninput();
}
