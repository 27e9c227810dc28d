// The page's controls and the state's texts, with the types that the checked scripts need.

import { $ } from "../map/dom.js";
import { list } from "../map/state.js";

/** @param {string} id Of an element that index.html has. */
export const control = (id) => /** @type {HTMLInputElement} */ ($(id));

/** @type {(name: string) => string[]} The texts of a part of the state, which a user has typed with commas between. */
export const typedList = (name) => list(name).map((text) => text.trim()).filter(Boolean);
