// Shows the view that the address names.

import { byId, capitalised, find } from "./dom.js";
import { startMaking } from "./make.js";
import { readLink } from "./sharing.js";
import { startSolving } from "./solve/view.js";
import { startWatching } from "./watch/view.js";

const solving = await startSolving();
const views = {
  solve: () => {},
  make: startMaking(solving.load),
  watch: startWatching(solving.game),
};

function route() {
  const [address, asked] = [location.href, location.hash.slice(1).split("?")[0]];
  const current = Object.hasOwn(views, asked) ? asked : "solve";
  for (const [name, setShown] of Object.entries(views)) {
    byId(`${name}-view`).hidden = name !== current;
    find(HTMLElement, `nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
    setShown(name === current);
  }
  document.title = `${capitalised(current)} · Ninefold`;
  if (readLink(address)) {
    // Or a reload would load the puzzle afresh, over the player's work.
    history.replaceState(null, "", "#solve");
    solving.load(address);
  }
}

byId("unloaded").remove();
addEventListener("hashchange", route);
route();
