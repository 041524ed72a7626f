// Trying a route. Its ends stay chosen while the floor changes.

import { label, line, marks, ring } from "./drawing.js";
import { fullNameOf } from "./naming.js";
import { byId, element, tell, valuesOf } from "./page.js";
import { poiAt, roomAt } from "./plan.js";
import { inTurn, ownPois, read, store } from "./store.js";

const form = byId("route-form");
const PROMPTS = ["点击起点。", "点击终点。终点在别的楼层时，先在上方切换楼层。", "切换楼层可以看各层的走法。再点一个点位就重新开始。"];
let ends = [];

async function show() {
  byId("route-prompt").textContent = PROMPTS[ends.length];
  ["from", "to"].forEach((name, i) => (form.elements[name].value = ends[i] ? fullNameOf(ends[i]) : "未选择"));
  const query = ends.length === 2 && { ...valuesOf(form), start: ends[0].pk, end: ends[1].pk };
  const { verdict = "", steps = [], legs = [] } = query ? await read("route", query) : {};
  byId("verdict").textContent = verdict;
  byId("steps").replaceChildren(...steps.map((step) => element("li", step)));

  const shown = new Map(store.sheet.pois.filter((poi) => ["own", "across"].includes(poi.layer)).map((poi) => [poi.poi_id, poi]));
  marks.clearLayers();
  for (const leg of legs) {
    leg.slice(1).forEach((id, i) => {
      const pair = [shown.get(leg[i]), shown.get(id)];
      if (pair.every(Boolean)) marks.addLayer(line(pair, "route", { weight: 7, opacity: 0.7 }));
    });
  }
  ends.forEach((end, i) => {
    const poi = shown.get(end.poi_id);
    if (poi) marks.addLayer(ring(poi, "route")).addLayer(label(poi, i ? "终" : "起"));
  });
}

export const route = {
  spansFloors: true,
  reset: () => (ends = []),
  show: () => inTurn(show),
  click(spot) {
    const room = roomAt(spot);
    const poi = poiAt(spot, ["own", "across"]) ?? ownPois().find((it) => it.poi_id === room?.poi_id);
    if (!poi) return tell("请点击一个点位或房间。", "refused");
    ends = ends.length === 1 ? [...ends, poi] : [poi];
    return show();
  },
};

form.addEventListener("change", route.show);
