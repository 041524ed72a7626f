// Placing POIs, and drawing paths from click to click.

import { line, marks, ring } from "./drawing.js";
import { byId, onSubmit, tell, valuesOf } from "./page.js";
import { at, isIndoors, landing, pathAt, poiAt } from "./plan.js";
import { endsOf, inTurn, store, write } from "./store.js";

let placed = null;

export const point = {
  reset: () => (placed = null),
  show() {
    const poi = store.pois.get(placed);
    byId("placed").hidden = !poi?.name || Boolean(poi.bound);
    byId("placed").firstElementChild.textContent = `“${poi?.name}”现在只是一个点位，师生还问不到它。`;
  },
  async click(spot) {
    if (poiAt(spot)) return tell("这里已经有点位了。要修改它，请用“选择和拖动”。", "refused");
    placed = (await write("add_poi", { ...landing(spot), name: byId("point-name").value })).poi;
    byId("point-name").value = "";
    point.show();
  },
};

byId("placed").lastElementChild.addEventListener("click", () => inTurn(() => write("make_place", { poi: placed })));

// Only from an entrance does a click on a road branch off it: a corridor may well run under a road.
function roadLanding(start, spot) {
  if (!store.place || !start.is_entrance || isIndoors(spot) || pathAt(spot)) return null;
  const on = pathAt(spot, store.sheet.traces.filter((road) => endsOf(road).every((poi) => poi.location === null)));
  return on && { place: "", x: on.x, y: on.y, on_path: on.path.pk };
}

let last = null;
const band = line([], "chosen", { dashArray: "4 6" });

export const path = {
  reset: () => (last = null),
  show() {
    const start = store.pois.get(last);
    if (!start) last = null;
    marks.clearLayers();
    if (start) marks.addLayer(ring(start, "chosen")).addLayer(band.setLatLngs([]));
    byId("path-prompt").textContent = start ? "点击下一个位置，两点之间就会连上通道。" : "点击通道的起点。";
    byId("end-path").hidden = !start;
  },
  hover(spot) {
    if (store.pois.has(last)) band.setLatLngs([store.pois.get(last), spot].map(at));
  },
  async click(spot) {
    const poi = poiAt(spot, ["own", "across"]);
    const way = { ...valuesOf(byId("way-form")), start: last };
    if (!poi) {
      const road = last && roadLanding(store.pois.get(last), spot);
      const added = await (last ? write("extend_path", { ...way, ...(road ?? landing(spot)) }) : write("add_poi", landing(spot)));
      last = road ? null : added.poi;
    } else if (poi.pk === last) {
      last = null;
    } else {
      if (last) await write("join", { ...way, end: poi.pk });
      last = poi.pk;
    }
    path.show();
  },
};

onSubmit(byId("way-form"), () => inTurn(() => {
  path.reset();
  path.show();
}));
