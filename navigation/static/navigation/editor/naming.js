// What staff are shown in place of a POI's id.

import { metres, store } from "./store.js";

const NEARBY_M = 30;

const ownName = (poi) => poi.name || poi.bound || (poi.is_entrance ? "出入口" : poi.landing);

function beside(poi) {
  const rooms = store.sheet.pois.filter((it) => it.bound && it.location === poi.location && metres(it, poi) <= NEARBY_M);
  const [nearest] = rooms.sort((a, b) => metres(a, poi) - metres(b, poi));
  return nearest ? `${nearest.bound} 旁的点位` : "未命名点位";
}

export const nameOf = (poi) => ownName(poi) || `${beside(poi)}（${poi.x.toFixed(1)}, ${poi.y.toFixed(1)}）`;

// A name may begin with its building's, or with its floor's too, and neither is said twice.
function after(place, poi) {
  const name = nameOf(poi);
  const said = [poi.where, poi.building].find((prefix) => prefix && name.startsWith(prefix)) ?? "";
  return `${place} ${name.slice(said.length).trim()}`.trim();
}

export const fullNameOf = (poi) => after(poi.where, poi);
export const shortNameOf = (poi) => after("", poi) || nameOf(poi);
export const doorNameOf = (poi) => after(poi.building, poi);
