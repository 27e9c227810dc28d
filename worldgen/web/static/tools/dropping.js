// Files that are dropped on the page or chosen: a world's, or a blueprint.

import { menus, send } from "../map/api.js";
import { $, notify, whole } from "../map/dom.js";
import { known } from "../map/state.js";
import { complain, latest, showWarnings } from "../map/world.js";
import { closeBuilding, openBuilding } from "./building.js";
import { importPins } from "./pins.js";
import { checkSize } from "./file_sizes.js";
import { loadTable } from "./variant_table.js";
import { openFile } from "./worlds.js";

// Each file comes with its `path` inside what was dropped. Which of a world's files are used, the server decides.
const BLUEPRINT = /^([^/]*\/)?(?!\._)[^/]*\.(blueprint|vbuild)$/i;
const PINS = /(\.pins|(pins|waypoints)[^/]*\.(txt|json))$/i;

function checkCount(count) {
  if (count > menus.most_files) throw new Error(`That is more than the limit of ${whole(menus.most_files)} files. Drop the folder of one world.`);
}

// The last building's verdict must not pass for that of a file that is refused.
const readingBlueprint = latest((error) => {
  closeBuilding();
  complain(error);
});

const takeBlueprint = (blueprints, others = []) => readingBlueprint(async (signal) => {
  if (blueprints.length > 1) throw new Error("Drop one blueprint at a time.");
  notify("");
  checkSize(blueprints, "blueprint");
  const [{ file }] = blueprints;
  openBuilding({ file: (await send("blueprint", file, [{ name: file.name }], signal)).key });
  const more = others.length > 1 ? ` and ${whole(others.length - 1)} more` : "";
  showWarnings("blueprint", others.length ? [`only the blueprint is used, not ${others[0].path}${more}`] : []);
});

// Characters alone belong to the world whose key is `save`.
async function takeWorld(files, save = known.opened?.file?.key) {
  checkCount(files.length);
  checkSize(files, "world");
  const form = new FormData();
  for (const { file, path } of files) form.append("file", file, path);
  await openFile((signal, world) => send("world", form, [{ world, save }], signal));
}

async function take(files, save) {
  if (!files.length) throw new Error("That folder holds no files. Drop the folder of one world.");
  const blueprints = files.filter(({ path }) => BLUEPRINT.test(path));
  notify("");
  if (files.length === 1 && PINS.test(files[0].path)) return importPins(files[0].file);
  if (files.length === 1 && /\.json$/i.test(files[0].path)) return loadTable(files[0].file);
  await (blueprints.length ? takeBlueprint(blueprints, files.filter((other) => !blueprints.includes(other))) : takeWorld(files, save));
}

// The files in a folder, and in all folders below it.
async function filesIn(folder) {
  const entries = [folder];
  for (const entry of entries) {
    const reader = entry.isDirectory && entry.createReader();
    for (let batch; reader && (batch = await new Promise((...ends) => reader.readEntries(...ends))).length;) {
      checkCount(entries.push(...batch) / 2); // Half of them may be folders.
    }
  }
  return Promise.all(entries.filter(({ isFile }) => isFile).map(async (entry) =>
    ({ file: await new Promise((...ends) => entry.file(...ends)), path: entry.fullPath.slice(1) })));
}

const withPath = (file) => ({ file, path: file.webkitRelativePath || file.name });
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
  const listed = items.map((item) => (item.webkitGetAsEntry()?.isDirectory ? filesIn(item.webkitGetAsEntry()) : withPath(item.getAsFile())));
  Promise.all(listed).then((files) => take(files.flat(), event.target.closest?.("#saved-worlds button")?.value)).catch(complain);
});

for (const id of ["world-file", "world-folder", "blueprint-file"]) {
  $(id).onchange = ({ target }) => {
    const files = [...target.files].map(withPath);
    if (target.files.length) (id === "blueprint-file" ? takeBlueprint : take)(files).catch(complain).finally(() => (target.value = ""));
  };
}
