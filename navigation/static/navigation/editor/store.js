// What is on the server, and the requests that read and change it.

import { root, tell } from "./page.js";

export const store = { buildings: [], place: "", sheet: null, pois: new Map(), centre: {} };
export const changes = new EventTarget();

class Refusal extends Error {}

async function request(address, options) {
  const response = await fetch(root.dataset.url + address, options).catch(() => null);
  if (!response) throw new Refusal("连不上服务器，请检查网络后重试。");
  if (response.redirected) throw new Refusal("登录已过期，请刷新页面重新登录。");
  if (response.status === 413) throw new Refusal("文件太大，服务器没有接收。");
  const answer = await response.json().catch(() => ({ error: "服务器没有接受这次操作，请刷新页面后重试。" }));
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

export const read = (address, query = {}) => request(`${address}/?${new URLSearchParams(query)}`);

let queue = Promise.resolve();
let waiting = 0;

// One task at a time, so that quick clicks are all kept, in order, and each sees the last one's result.
export function inTurn(task) {
  waiting += 1;
  root.setAttribute("aria-busy", "true");
  queue = queue
    .then(task)
    .catch((error) => (error instanceof Refusal ? tell(error.message, "refused") : reportError(error)))
    .finally(() => root.setAttribute("aria-busy", String(--waiting > 0)));
}

// The list of buildings is read again only for another place, or when asked for: a city's is long.
export async function load(place = store.place, withBuildings = false) {
  const moved = !store.sheet || String(place) !== store.place;
  const [sheet, { buildings }] = await Promise.all([
    read("sheet", { place, ...store.centre }),
    withBuildings || (moved && store.sheet) ? read("buildings") : store,
  ]);
  const left = store.sheet?.extent;
  const pois = new Map(sheet.pois.map((poi) => [poi.pk, poi]));
  Object.assign(store, { sheet, buildings, pois, place: String(place) });
  if (floor()) floor().drawn = ownPois().length > 0;
  changes.dispatchEvent(new CustomEvent("load", { detail: { moved, left } }));
}

// These change the list of buildings, as does a write to another place.
const REACHING_OUT = ["add_floor", "copy_floor", "outline_building"];

// Reads the sheet again after a refusal too, since someone else's edit may be its cause.
// `_seen` tells the server what was on the screen, so that it can refuse to overwrite anything newer.
export async function write(action, values) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ _seen: store.sheet.seen, page_visit: "fresh", ...values })) {
    for (const each of [value].flat()) body.append(name, each ?? "");
  }
  try {
    const headers = { "X-CSRFToken": root.dataset.csrf };
    const answer = await request(`write/${action}/`, { method: "POST", body, headers });
    tell(answer.message, answer.is_warning ? "caution" : "saved", answer.history);
    return answer;
  } finally {
    await load(store.place, REACHING_OUT.includes(action) || String(values.place ?? store.place) !== store.place);
  }
}

const isHere = (floor) => String(floor.pk) === store.place;
export const building = () => store.buildings.find((it) => isHere(it) || it.floors.some(isHere));
export const floor = () => building()?.floors.find(isHere);
// A floor that only a lift or stairs from elsewhere has reached is still to be drawn.
export const isDrawn = (it) => (it.level === null ? it.drawn : !store.sheet.blank_floors.includes(it.pk));
export const ownPois = () => store.sheet.pois.filter((poi) => poi.layer === "own");
export const endsOf = (path) => [store.pois.get(path.from_poi), store.pois.get(path.to_poi)];
export const metres = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
export const kindName = (kind) => document.querySelector(`#way-form option[value="${kind}"]`).text;

// A path to another floor has no length on the plan. It is listed with its POI.
export const isFlat = (path) => endsOf(path).every((poi) => poi && ["own", "across"].includes(poi.layer));
