// A shared file: the map, with what was added to it and a search of all that it holds.

import "../map/main.js";
import "./additions.js";
import "./search.js";
