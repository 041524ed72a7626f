// What staff are shown in place of a POI's id.

const ownName = (poi) => poi.name || poi.bound || (poi.is_entrance ? "出入口" : poi.landing);

export const nameOf = (poi) => ownName(poi) || `未命名点位（${poi.x.toFixed(1)}, ${poi.y.toFixed(1)}）`;

// A name may begin with its building's, or with its floor's too, and neither is said twice.
function after(place, poi) {
  const name = nameOf(poi);
  const said = [poi.where, poi.building].find((prefix) => prefix && name.startsWith(prefix)) ?? "";
  return `${place} ${name.slice(said.length).trim()}`.trim();
}

export const fullNameOf = (poi) => after(poi.where, poi);
export const shortNameOf = (poi) => after("", poi) || nameOf(poi);
export const doorNameOf = (poi) => after(poi.building, poi);
