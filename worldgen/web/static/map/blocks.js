// The page's one renderer of the blocks in which the server words an answer. All strings become text nodes.

import { el, quiet, small } from "./dom.js";

/** @import { Block, Facts, Table } from "worldgen/answers" */

/** @param {Facts} facts */
const factLines = ({ rows }) => rows.map(([label, text]) => el("p", { className: label ? "line fact" : "line continued" }, label && quiet(`${label}: `), text));

/**
 * A panel is narrow, so the `wrapping` columns become a quiet line under each row, and empty columns are left out.
 * @param {Table} table
 */
function narrowTable({ headings, rows, wrapping }) {
  const filled = [...headings.keys()].filter((column) => rows.some((cells) => cells[column]));
  const below = filled.slice(1).filter((column) => wrapping?.includes(headings[column]));
  const beside = filled.filter((column) => !below.includes(column));
  /** @type {(tag: string, texts: string[]) => HTMLElement} */
  const tableRow = (tag, texts) => el("tr", {}, beside.map((column) => el(tag, { className: headings[column].startsWith(">") ? "number" : "" }, texts[column])));
  const bodies = rows.map((cells) => {
    const remark = below.map((column) => cells[column]).filter(Boolean).join("; ");
    return el("tbody", {}, tableRow("td", cells), remark && el("tr", {}, el("td", { colSpan: beside.length, className: "quiet" }, remark)));
  });
  return el("div", { className: "block-table" }, el("table", {}, el("thead", {}, tableRow("th", headings.map((text) => text.replace(/^>/, "")))), bodies));
}

/** @param {Block} block */
function render(block) {
  switch (block.type) {
    case "heading": return el("p", { className: "verdict" }, block.text);
    case "paragraph": return el("p", { className: "line" }, block.text);
    case "note": return small(block.text);
    case "bullets": return el("ul", { className: "line" }, block.items.map((text) => el("li", {}, text)));
    case "facts": return factLines(block);
    case "table": return narrowTable(block);
  }
}

/**
 * Returns the elements for some blocks. Given some `types`, it leaves out all other blocks.
 * @param {Block[]} blocks
 * @param {Block["type"][]} types
 * @returns {HTMLElement[]}
 */
export const renderBlocks = (blocks, ...types) => blocks.filter(({ type }) => !types.length || types.includes(type)).flatMap(render);
