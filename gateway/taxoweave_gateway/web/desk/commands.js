// The desk's commands and their keys. The buttons, the keyboard and the help all come from here.

import { h } from "../lib/dom.js";
import { RELATIONS, TERM_RELATIONS } from "../lib/format.js";
import { may } from "../lib/user.js";
import { table } from "../parts/blocks.js";
import { openDialog } from "../parts/controls.js";
import { pickTarget } from "./picker.js";
import { splitCommands } from "./split.js";
import { KINDS, SKILL_TYPES } from "./term.js";

const SYMBOLS = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Enter: "↵" };
const TO_A_FIELD = ["c", "w", "f", "/"];
const next = (values, value) => values[(values.indexOf(value) + 1) % values.length];
const focus = (id) => () => document.getElementById(id)?.focus();

/** A command has `keys`, what it `does`, a `button` if it has one, and `run`, which gets the key. */
export function commandsOf(desk) {
  const moving = [
    {
      keys: ["ArrowUp", "ArrowDown"],
      does: "Select another suggestion",
      repeats: true,
      run: (key) =>
        desk.edit((draft) => draft.select(draft.selected + (key === "ArrowUp" ? -1 : 1))),
    },
    {
      keys: ["ArrowLeft", "ArrowRight"],
      does: "Go to the item before, or skip to the next",
      repeats: true,
      run: (key) => desk.goTo(desk.at + (key === "ArrowLeft" ? -1 : 1)),
    },
    {
      keys: ["d"],
      does: "Show descriptions and labels in full, or in brief",
      button: "Details",
      run: () => desk.edit(() => (desk.brief = !desk.brief)),
    },
    { keys: ["f"], does: "Filter the queue", run: focus("filter") },
    { keys: ["?"], does: "Show these keys", button: "Keys", run: () => showKeys(commands) },
  ];
  const commands = [...(may("reviewer") ? deciding(desk) : []), ...moving];
  return commands;
}

function deciding(desk) {
  const onOption = (action) => (key) => desk.draft?.option && action(desk.draft.option, key);
  const outright = () => desk.draft && desk.decide("reject");
  const relations = Object.keys(desk.ofTerms ? TERM_RELATIONS : RELATIONS);
  const cycle = (name, values) => () =>
    desk.edit((draft) => draft.answer(name, next([...values, null], draft.answers[name] ?? null)));
  const ofConcepts = [
    {
      keys: [..."123456789"],
      shown: "1 – 9",
      does: "Accept that suggestion",
      run: (key) =>
        desk.draft?.options[key - 1] && desk.decide("accept", desk.draft.options[key - 1]),
    },
    {
      keys: ["m"],
      does: "Accept the selected suggestion, and stay to accept more",
      run: onOption((option) => desk.mark("accept", option)),
    },
    {
      keys: ["r"],
      does: "Reject the selected suggestion",
      button: "Reject",
      run: onOption((option) => desk.mark("reject", option)),
    },
    { keys: ["n"], does: "The source has no match", button: "No match", run: outright },
    ...splitCommands(desk),
  ];
  const ofTerms = [
    { keys: ["r", "n"], does: "The term is not valid", button: "Not valid", run: outright },
    {
      keys: [..."123456"],
      shown: "1 – 6",
      does: "Rate the fit of the selected place",
      run: onOption(({ concept }, key) =>
        desk.edit((draft) => draft.fits.set(concept.id, Number(key))),
      ),
    },
    { keys: ["k"], does: "Change the kind of term", run: cycle("kind", KINDS) },
    { keys: ["s"], does: "Change the type of skill", run: cycle("skill_type", SKILL_TYPES) },
    { keys: ["w"], does: "Reword the term", run: focus("wording") },
  ];
  return [
    {
      keys: ["a", "Enter"],
      does: "Accept the selected suggestion",
      button: "Accept",
      run: onOption((option) => desk.decide("accept", option)),
    },
    ...(desk.ofTerms ? ofTerms : ofConcepts),
    {
      keys: ["u"],
      does: "Leave it for others to decide",
      button: "Unsure",
      run: () => desk.draft && desk.decide("unsure", desk.draft.option),
    },
    {
      keys: ["t"],
      does: "Change the relation",
      run: onOption(({ concept, relation }) =>
        desk.edit((draft) => draft.relations.set(concept.id, next(relations, relation))),
      ),
    },
    { keys: ["c"], does: "Write a comment for the next vote", run: focus("comment") },
    {
      keys: ["/"],
      does: "Search the target for another concept",
      button: "Search",
      run: () => desk.draft && pickTarget(desk),
    },
    { keys: ["z"], does: "Undo your last step", button: "Undo", run: () => desk.undoLast() },
    { keys: ["h"], does: "List the steps to undo", button: "Steps", run: () => desk.showSteps() },
  ];
}

const keyName = (key) => h("kbd", SYMBOLS[key] ?? key.toUpperCase());

export const commandButtons = (desk, commands) =>
  commands
    .filter((command) => command.button)
    .map(({ keys: [key], button, does, run }) =>
      h(
        key === "a" ? "button.primary" : "button",
        // A click must not take the focus, or Enter would repeat this button instead of accepting.
        {
          title: does,
          "aria-keyshortcuts": key,
          onmousedown: (event) => event.preventDefault(),
          onclick: () => desk.act(run),
        },
        button,
        h("span", { "aria-hidden": true }, keyName(key)),
      ),
    );

export function listenToKeys(desk, commands, signal) {
  function onKey(event) {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    if (target.matches("input, select")) {
      if (event.key === "Escape" || (event.key === "Enter" && target.matches("input")))
        target.blur();
      return;
    }
    if (event.key === "Enter" && target.matches("a, button, summary")) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = commands.find((each) => each.keys.includes(key));
    if (!command) return;
    event.preventDefault();
    // What follows such a key is text, and must not be taken for decisions while a vote is saved.
    if (TO_A_FIELD.includes(key)) command.run(key);
    else if (!event.repeat || command.repeats) desk.act(() => command.run(key));
  }
  addEventListener("keydown", onKey, { signal });
}

export function showKeys(commands) {
  const keys = ({ keys, shown }) => (shown ? h("kbd", shown) : keys.map(keyName));
  openDialog(
    "Keys",
    table(
      [
        ["Key", keys],
        ["What it does", (command) => command.does],
      ],
      commands,
    ),
  );
}
