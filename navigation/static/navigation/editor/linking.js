// The form that joins the chosen POI to one on another floor.

import { nameOf } from "./naming.js";
import { byId, fillOptions, onSubmit } from "./page.js";
import { building, floor, inTurn, metres, read, store, write } from "./store.js";

const MOST_OFFERED = 40;
// Any farther, and the nearest point upstairs is unlikely to be the same lift or staircase.
const SAME_SHAFT_M = 3;

const form = byId("link-form");
const { place, end, kind } = form.elements;
let start = null;

function offerFloors() {
  const here = building();
  const others = kind.value === "walk" ? store.buildings.filter((it) => it !== here) : [here];
  const floors = others.flatMap((it) => it.floors.map((each) => ({ ...each, title: `${it.name} ${each.name}` })));
  const gap = (it) => Math.abs(it.level - floor().level + 0.1) + (it.drawn ? 0 : 1000);
  const offered = floors.filter((it) => it.pk !== floor().pk);
  fillOptions(place, offered.map((it) => [it.pk, it.title]));
  place.value = offered.toSorted((a, b) => gap(a) - gap(b))[0]?.pk ?? "";
  offerPois();
}

function offerPois() {
  fillOptions(end, []);
  form.querySelector("button").disabled = !place.value;
  inTurn(async () => {
    if (!place.value) return;
    const { pois } = await read("sheet", { place: place.value });
    const near = pois.filter((poi) => poi.layer === "own").sort((a, b) => metres(a, start) - metres(b, start));
    const options = near.slice(0, MOST_OFFERED).map((poi) => [poi.pk, `${nameOf(poi)}，相距 ${metres(poi, start).toFixed(1)} 米`]);
    fillOptions(end, [["", "在同一位置新建点位"], ...options]);
    if (near.length && metres(near[0], start) <= SAME_SHAFT_M) end.value = near[0].pk;
  });
}

export function offerLinks(poi) {
  start = poi;
  form.hidden = !building();
  if (form.hidden) return;
  kind.value = nameOf(poi).includes("楼梯") ? "stairs" : "elevator";
  offerFloors();
}

kind.addEventListener("change", offerFloors);
place.addEventListener("change", offerPois);
onSubmit(form, (values) => {
  const link = { ...values, start: start.pk, x: start.x, y: start.y, poi_name: start.name };
  inTurn(() => write(end.value ? "join" : "extend_path", { ...link, end: end.value }));
});
