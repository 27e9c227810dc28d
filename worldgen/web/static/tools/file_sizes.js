// The limits on files, which the page checks before it sends them.

import { menus } from "../map/api.js";

/** `kind` is a key of `menus.most_bytes`. @type {(files: { file: File }[], kind: string, noun?: string) => void} */
export function checkSize(files, kind, noun = kind) {
  const most = menus.most_bytes[kind];
  if (files.reduce((sum, { file }) => sum + file.size, 0) > most) throw new Error(`That is larger than the limit of ${most / 1e6} MB for a ${noun}.`);
}
