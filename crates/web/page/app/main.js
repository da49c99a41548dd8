// Shows the view that the address names.

import { byId, capitalised, find } from "./dom.js";
import { Collection } from "./make/collection.js";
import { startMaking } from "./make/view.js";
import { startSetting } from "./set/view.js";
import { isLink } from "./sharing.js";
import { startSolving } from "./solve/view.js";
import { isAllSaved, saving } from "./storage.js";
import { startWatching } from "./watch/view.js";

saving.addEventListener("change", () => (byId("unsaved").hidden = isAllSaved()));

const collection = new Collection();
const { game, load } = await startSolving((line, message) => collection.addOne(line, message));

/** @param {string} line */
function play(line) {
  history.pushState(null, "", "#solve");
  showView();
  load(line, true);
}

const views = {
  solve: () => {},
  make: startMaking(collection, play),
  set: startSetting(game, collection, play),
  watch: startWatching(game),
};

function showView() {
  const asked = location.hash.slice(1).split("?")[0];
  const current = Object.hasOwn(views, asked) ? asked : "solve";
  for (const [name, setShown] of Object.entries(views)) {
    byId(`${name}-view`).hidden = name !== current;
    find(HTMLElement, `nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
    setShown(name === current);
  }
  document.title = `${capitalised(current)} · Ninefold`;
}

async function route() {
  const address = location.href;
  if (isLink(address)) {
    // The place in the tab's history now names the game, which holds the player's work.
    history.replaceState(null, "", "#solve");
    await load(address, true);
  } else {
    game.resume();
  }
  showView();
}

addEventListener("popstate", route);
await route();
byId("unloaded").remove();
// The page works without this, which browsers refuse on plain HTTP and in some private windows.
navigator.serviceWorker?.register("offline.js").catch(() => {});
