// Storing files in the library, with a question if their name stands for something else.

import { get, upload } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { moment } from "../lib/format.js";
import { toast } from "../lib/toast.js";
import { field, form, openDialog } from "./controls.js";

/** What files are stored as, unless the user says otherwise. */
export const nameOf = (files) => files[0].name.replace(/\.gz$/, "").replace(/(.)\.[^.]*$/, "$1");

/** Gives what was stored, or nothing if the user closes the question. */
export async function store(collection, files, fields) {
  const name = fields.name ?? nameOf(files);
  const send = (more) => upload(collection, files, { ...fields, if_taken: "refuse", ...more });
  try {
    const stored = await send({ name });
    if (!stored.current) toast(stored.notes.at(-1));
    return stored;
  } catch (error) {
    if (error.status !== 409) throw error;
    const taken = await get(`${collection}/${encodeURIComponent(name)}`).catch(() => null);
    if (!taken) throw error;
    return ask(taken, send);
  }
}

function ask({ name, version, created_at }, send) {
  return new Promise((resolve) => {
    const answer = (more) => async (values) => {
      resolve(await send({ ...values, ...more }));
      dialog.close();
    };
    const other = h("input", { name: "name", required: true, maxlength: 200 });
    const dialog = openDialog(
      `The name ${name} is taken`,
      h("p", `It stands for other content, stored on ${moment(created_at)}.`),
      form(
        "form.stack",
        answer({ name, if_taken: "replace", replaces: version }),
        h("div.row", h("button", `Make this the next version of ${name}`)),
      ),
      form(
        "form.stack",
        answer({}),
        field("Another name", other),
        h("div.row", h("button", "Store it under that name")),
      ),
    );
    dialog.addEventListener("close", () => resolve());
  });
}
