import { post } from "../lib/api.js";
import { go, h } from "../lib/dom.js";
import { field, form } from "../parts/controls.js";

export function loginPage() {
  async function signIn({ key }) {
    await post("session", { key });
    go();
  }
  const key = { name: "key", type: "password", autocomplete: "current-password", required: true };
  return h(
    "div.page.narrow",
    h("h1", "Sign in"),
    form(
      "form.card.stack",
      signIn,
      field(
        "Key",
        h("input", { ...key, autofocus: true }),
        "An admin can issue one, and so can the command “taxoweave add-key” on the server.",
      ),
      h("button.primary", "Sign in"),
    ),
  );
}
