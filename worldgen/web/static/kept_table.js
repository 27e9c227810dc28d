// A modder's variant table, which this tab keeps until it is closed. The page's menus follow from the table, so
// changing the table loads the page again.

const ITEM = "worldgen variant table";

/** @typedef {{ name: string, text: string }} KeptTable The text has the table's own `format`. */

/** @returns {KeptTable | null} */
export function keptTable() {
  try {
    return JSON.parse(sessionStorage.getItem(ITEM) ?? "null");
  } catch {
    return null; // A browser may refuse all storage.
  }
}

/** @param {KeptTable | null} table */
export const keepTable = (table) => (table ? sessionStorage.setItem(ITEM, JSON.stringify(table)) : sessionStorage.removeItem(ITEM));
