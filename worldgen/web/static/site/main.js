// The static site: the served page, with Python in workers instead of a server.

import "../tools/main.js";
import { menus } from "../map/api.js";
import { $, badge, button, chips, el, fill, notify, row, small, starMark } from "../map/dom.js";
import { hasDrawn } from "./connection.js";
import { wasEndedAtWork } from "./progress.js";
import { forgetUploads } from "./uploads.js";

const FOLDERS = [
  ["Windows", String.raw`%USERPROFILE%\AppData\LocalLow\IronGate\Valheim\worlds_local`],
  ["Steam Cloud", String.raw`Steam\userdata\…\892970\remote\worlds`],
  ["Linux", "~/.config/unity3d/IronGate/Valheim/worlds_local"],
  ["macOS", "~/Library/Application Support/IronGate/Valheim/worlds_local"],
];
const PRIVACY = "Your files never leave this browser.";

async function forget() {
  await forgetUploads();
  location.reload(); // The workers hold them too.
}

$("world-file")?.closest(".chips")?.after(
  el("p", {}, PRIVACY),
  el("div", { className: "folders" },
    small("A web page cannot list your worlds. The game keeps them here:"),
    FOLDERS.map(([system, folder]) => el("p", { className: "line" }, `${system}: `, el("code", {}, folder)))),
  small("The browser keeps the last dropped files, so that you can reload the page. It deletes them at your first visit after a day."),
  chips(button("Delete them now", forget)));
$("build-hint")?.append(` ${PRIVACY}`);
$("world")?.append(small(el("a", { href: new URL("../licences.txt", import.meta.url) }, "Licences")));

if (wasEndedAtWork) notify("The browser ended this page while it was working, probably for lack of memory. Close other tabs, or use a computer with more.");

// Until the first world is there, the list of variants has those that raise stars.
/** @type {{ name: string, star_multiplier: number }[]} */
const raising = menus.variants.filter((/** @type {{ star_multiplier: number }} */ tag) => tag.star_multiplier > 1);
fill($("variant-list"),
  small(`The game places ${menus.variants.length} kinds of biome variant, and never names them. These multiply a creature's chance of each star:`),
  raising.map((tag) => el("div", { className: "waiting" }, row(badge(tag), tag.name, starMark(tag.star_multiplier)))));

// Keeping the site for offline use would hold up the first map. Only HTTPS and this computer's own address allow this.
hasDrawn.then(() => navigator.serviceWorker?.register(new URL("../../offline.js", import.meta.url))).catch(console.warn);
