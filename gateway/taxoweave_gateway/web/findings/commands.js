// The desk's commands that suit findings, and those that only findings have.

import { may } from "../lib/user.js";
import { commandsOf, showKeys } from "../desk/commands.js";
import { pickConcept } from "../desk/picker.js";
import { flawOf } from "./flaws.js";

const SHARED = ["u", "w", "c", "z", "h", "ArrowUp", "ArrowLeft", "d", "f"];

export function findingCommands(desk, rejecting) {
  const accept = (option) => option && desk.decide("accept", option);
  function search() {
    const { draft } = desk;
    if (!draft || flawOf(draft.item).isFixed) return;
    pickConcept(desk.target, `Another concept for “${draft.item.label}”`, (concept) => {
      draft.relations.set(concept.id, draft.item.suggestions[0].relation);
      desk.edit(() => draft.pick(concept));
    });
  }
  const deciding = [
    {
      keys: ["a", "Enter"],
      does: "Accept the selected repair",
      button: "Accept",
      run: () => accept(desk.draft?.option),
    },
    {
      keys: [..."123456789"],
      shown: "1 – 9",
      does: "Accept that repair",
      run: (key) => accept(desk.draft?.options[key - 1]),
    },
    {
      keys: ["r", "n"],
      does: "Turn down all of its repairs",
      button: rejecting,
      run: () => desk.draft && desk.decide("reject"),
    },
    { keys: ["/"], does: "Search for another concept", button: "Search", run: search },
  ];
  const commands = [
    ...(may("reviewer") ? deciding : []),
    ...commandsOf(desk).filter(({ keys }) => SHARED.includes(keys[0])),
    { keys: ["?"], does: "Show these keys", button: "Keys", run: () => showKeys(commands) },
  ];
  return commands;
}
