// Files that are dropped on the page or chosen: a world's, or a blueprint.

import { menus, send } from "../map/api.js";
import { $, notify } from "../map/dom.js";
import { complain } from "../map/world.js";
import { openBuilding } from "./building.js";
import { openFile } from "./worlds.js";

const BLUEPRINT = /\.(blueprint|vbuild)$/i;
const OF_A_WORLD = /\.(fwl2?|db2?|chunks?|ok|fch)(\.old)?$|BetterContinents$/i;

function checkSize(files, what) {
  const most = menus.most_bytes[what];
  if (files.reduce((sum, { size }) => sum + size, 0) > most) throw new Error(`That is larger than the limit of ${most / 1e6} MB for a ${what}.`);
}

async function takeBlueprint([file, another]) {
  if (another) throw new Error("Drop one blueprint at a time.");
  notify("");
  checkSize([file], "blueprint");
  openBuilding({ file: (await send("blueprint", file, [{ name: file.name }])).key });
}

async function takeWorld(files) {
  const own = files.filter(({ name }) => OF_A_WORLD.test(name));
  checkSize(own, "world");
  const form = new FormData();
  for (const file of own) form.append("file", file, file.name);
  // Of anything else, its first bytes tell whether it is an archive.
  if (!own.length) form.append("file", files[0].slice(0, 512), files[0].name);
  await openFile((signal) => send("world", form, [], signal));
}

async function take(files) {
  if (!files.length) throw new Error("That folder holds no files. Drop the folder of one world.");
  const blueprints = files.filter(({ name }) => BLUEPRINT.test(name));
  notify("");
  await (blueprints.length ? takeBlueprint(blueprints) : takeWorld(files));
}

// The files in a folder itself. Those further down are other worlds, or backups.
async function filesIn(folder) {
  const [reader, files] = [folder.createReader(), []];
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
    files.push(...batch.filter((own) => own.isFile).map((own) => new Promise((...ends) => own.file(...ends))));
  }
  return Promise.all(files);
}

const hasFiles = ({ dataTransfer }) => dataTransfer.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (!hasFiles(event)) return;
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
  const listed = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : item.getAsFile()));
  Promise.all(listed).then((files) => take(files.flat())).catch(complain);
});

for (const id of ["world-file", "world-folder", "blueprint-file"]) {
  $(id).onchange = ({ target }) => {
    const files = [...target.files].filter((file) => file.webkitRelativePath.split("/").length <= 2);
    if (target.files.length) (id === "blueprint-file" ? takeBlueprint : take)(files).catch(complain).finally(() => (target.value = ""));
  };
}
