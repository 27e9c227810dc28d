// The map that the served page and a shared file have in common.

import "./world.js";
import "./details.js";
import { $ } from "./dom.js";
import "./key.js";
import "./landmarks.js";
import "./picture.js";
import "./ruler.js";
import { bindGroup, choose, state, update } from "./state.js";
import "./variants.js";
import "./labels.js";
import "./portal_links.js";
import "./rings.js";

bindGroup($("switches"), "layers");
$("skip").onclick = () => $("map").focus();

for (const event of ["pointerdown", "focusin"]) {
  addEventListener(event, ({ target }) => target instanceof Node && !$("layers").contains(target) && ($("layers").open = false));
}

// Escape closes one thing at a time.
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || document.querySelector("dialog[open]")) return;
  if ($("layers").open) {
    $("layers").open = false;
    $("layers").firstElementChild.focus();
  } else if (state.ruler !== null) update({ ruler: null });
  else choose(null);
}, true);

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("textarea, input:not([type=checkbox], [type=radio])")) return;
  event.preventDefault();
  $("skip-to-find").click();
});
$("skip-to-find").onclick = () => {
  choose(null);
  $("filter-text").focus();
};
