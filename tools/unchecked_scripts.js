// The scripts that are older than the checks, and Leaflet. Every other script is checked. Never add to this list.

const names = `
  embedded
  map/api map/details map/dom map/key map/landmarks map/main map/map map/markers map/picture map/rings map/ruler
  map/sectors map/state map/variants map/world
  tools/building tools/cards tools/dropping tools/find tools/layers tools/main tools/route tools/save tools/seeds
  tools/share tools/sites tools/tabs tools/things tools/wishes tools/worlds
  vendor/leaflet
`;

export const unchecked = names.trim().split(/\s+/).map((name) => `worldgen/web/static/${name}.js`);
