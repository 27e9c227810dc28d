// The served page: the map, and the tools that need a server.

import "../map/main.js";
import "./building.js";
import "./cards.js";
import "./dropping.js";
import "./find.js";
import "./forecast.js";
import "./guide.js";
import "./layers.js";
import "./pins.js";
import "./route.js";
import "./save.js";
import "./seeds.js";
import "./share.js";
import "./sites.js";
import "./tabs.js";
import "./variant_table.js";
import "./worlds.js";
