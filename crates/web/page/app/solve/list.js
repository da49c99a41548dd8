// The list of the player's games.

import { byId, find, make, offerInMessage } from "../dom.js";
import { forget, onSavedElsewhere, save } from "../storage.js";
import { VERSION } from "../timeline.js";
import { isGameName, savedGames } from "./saved.js";

/** @import { Game } from "./game.js" */
/** @import { State } from "./saved.js" */

/** @param {State} state */
function title({ position: { box, givens, rules }, label }) {
  const [side, clues] = [box[0] * box[1], givens.filter(Boolean).length];
  const names = new Set(rules?.split("+").map((rule) => rule.split(":")[0]));
  names.delete("only");
  return label || `${side} × ${side}, ${names.size > 0 ? [...names].join(", ") : `${clues} clues`}`;
}

/** @param {State} state */
function progress({ position: { givens, entries } }) {
  return `${entries.filter(Boolean).length} of ${givens.filter((given) => !given).length} filled`;
}

/**
 * @param {Game} game
 * @param {() => void} onTurn Told when the player has chosen a game.
 */
export function listGames(game, onTurn) {
  const details = find(HTMLDetailsElement, "#games");

  /** @param {ReturnType<typeof savedGames>[number]} listed */
  function item({ name, saved }) {
    const when = new Date(saved.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const words = [
      title(saved.state),
      make("span", { className: "quiet small" }, `${progress(saved.state)} · ${when}`),
    ];
    const turn = () => {
      game.turnTo(name, saved.state);
      onTurn();
    };
    const remove = () => {
      forget(name);
      refresh();
      find(HTMLElement, "summary", details).focus();
      offerInMessage(byId("solve-message"), "The game is deleted.", "Bring it back", () => {
        save(name, VERSION, saved);
        refresh();
      });
    };
    const isCurrent = name === game.name;
    return make(
      "li",
      {},
      make("button", { className: "entry", onclick: turn, ariaCurrent: String(isCurrent) }, ...words),
      isCurrent
        ? ""
        : make("button", { onclick: remove, ariaLabel: `Delete ${title(saved.state)}` }, "Delete"),
    );
  }

  function refresh() {
    find(HTMLElement, "ul", details).replaceChildren(...(details.open ? savedGames().map(item) : []));
  }

  details.addEventListener("toggle", refresh);
  game.addEventListener("change", refresh);
  onSavedElsewhere((name) => isGameName(name) && refresh());
}
