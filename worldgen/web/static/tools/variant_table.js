// Loading a modder's variant table, and going back to the usual variants.

import { keepTable } from "../kept_table.js";
import { ownTable, sendTable } from "../map/api.js";
import { $, button, fill, notify, typed } from "../map/dom.js";
import { complain } from "../map/world.js";
import { checkSize } from "./file_sizes.js";
import { showTab } from "./tabs.js";

/** @param {import("../kept_table.js").KeptTable | null} table */
function reloadWith(table) {
  keepTable(table);
  showTab("variants", { find: "", filter: "" }); // They may name a variant that is gone.
  location.reload();
}

/** A file that is refused changes nothing. @param {File} file */
export async function loadTable(file) {
  notify("");
  checkSize([{ file }], "table", "variant table");
  reloadWith({ name: file.name, text: (await sendTable(file)).text });
}

const field = /** @type {HTMLInputElement} */ ($("table-file"));
field.onchange = () => field.files?.length && loadTable(field.files[0]).catch(complain).finally(() => (field.value = ""));

if (ownTable) {
  const remove = button("Remove", () => reloadWith(null));
  const notes = /** @type {string[]} */ (ownTable.warnings).map((text) => `Note: ${text}. `);
  fill($("own-table"), "The variant table is ", typed(ownTable.name), ". ", notes, remove).hidden = false;
}
