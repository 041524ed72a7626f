// Choosing a POI, path or room, and what can be done to it.

import { area, line, marks, ring } from "./drawing.js";
import { allowDragging } from "./dragging.js";
import { offerLinks } from "./linking.js";
import { fullNameOf, nameOf } from "./naming.js";
import { byId, element, jump, onSubmit } from "./page.js";
import { at, map, pathAt, poiAt, roomAt } from "./plan.js";
import { offerRooms } from "./room_fields.js";
import { building, endsOf, floor, inTurn, isFlat, kindName, ownPois, store, write } from "./store.js";

const MOST_LISTED = 8;
const LINKED_ZOOM = 2;
let chosen = {};

function choose(what, spot) {
  chosen = what;
  if (spot) map.panTo(at(spot), { animate: false });
  byId("bind-form").reset();
  byId("close-form").reset();
  show();
}

const facts = (id, ...lines) => (byId(id).querySelector(".facts").textContent = lines.filter(Boolean).join("\n"));
const endsText = (path) =>
  endsOf(path).map((poi) => (poi.layer === "own" ? nameOf(poi) : fullNameOf(poi))).join(path.one_way ? " → " : " ↔ ");

function listing(heading, items, entry) {
  return items.length ? [element("h3", `${heading}（${items.length}）`), ...items.slice(0, MOST_LISTED).map(entry)] : [];
}

function plannedClosure({ pk, text }) {
  const cancel = Object.assign(element("button", "取消这次封闭", "button quiet"), { type: "button", onclick: () => save("cancel_closure", { closure: pk }) });
  const entry = element("p", text, "prompt");
  entry.append(cancel);
  return entry;
}

function showOverview() {
  const { paths, rooms } = store.sheet;
  const ids = new Set(store.sheet.pois.map((poi) => poi.poi_id));
  byId("place-name").textContent = building() ? `${building().name} ${floor()?.name ?? ""}` : "室外";
  byId("counts").textContent = `${ownPois().length} 个点位，${paths.length} 条通道，${rooms.length} 个${building() ? "房间" : "地点"}`;
  byId("windowed").hidden = !store.sheet.window;
  const toPath = (path) => jump(`${path.closed || path.inferred}：${endsText(path)}`, () => choose({ path: path.pk }, endsOf(path)[0]));
  byId("attention").replaceChildren(
    ...listing("从出入口走不到的点位", ownPois().filter((poi) => poi.unreachable), (poi) => jump(nameOf(poi), () => choose({ poi: poi.pk }, poi))),
    ...listing("待确认的通道", paths.filter((path) => path.inferred), toPath),
    ...listing("封闭中的通道", paths.filter((path) => path.closed), toPath),
    ...listing("封闭中的点位", ownPois().filter((poi) => poi.closed), (poi) => jump(`${poi.closed}：${nameOf(poi)}`, () => choose({ poi: poi.pk }, poi))),
    ...listing("预定封闭", [
      ...paths.flatMap((path) => path.planned.map(({ text }) => [`${text}：${endsText(path)}`, { path: path.pk }, endsOf(path)[0]])),
      ...ownPois().flatMap((poi) => poi.planned.map(({ text }) => [`${text}：${nameOf(poi)}`, { poi: poi.pk }, poi])),
    ].sort(), ([text, what, spot]) => jump(text, () => choose(what, spot))),
    ...listing("还没有点位的房间", rooms.filter((room) => !ids.has(room.poi_id)), (room) => element("div", room.label)),
  );
}

function showPoi(poi) {
  marks.addLayer(ring(poi, "chosen"));
  facts(
    "chosen-poi",
    `向东 ${poi.x.toFixed(1)} 米，向北 ${poi.y.toFixed(1)} 米。按住黄圈可以拖动。`,
    poi.bound && `已绑定：${poi.bound}`,
    poi.closed && `封闭中：${poi.closed}`,
    poi.unreachable && "从出入口走不到这里。请画通道（路线不会穿过房间）或连到其他楼层；如果它就是楼门，请在下面把它绑定为“出入口”。",
  );
  byId("poi-id").textContent = poi.poi_id;
  byId("unbound").hidden = !poi.name || Boolean(poi.bound);
  byId("poi-form").elements.name.value = poi.name;
  byId("sign-form").elements._selected_action.value = poi.pk;
  const links = store.sheet.paths.filter((path) => !isFlat(path) && endsOf(path).includes(poi));
  const toLink = (path) => jump(`${kindName(path.kind)}：${endsOf(path).find((end) => end !== poi).where}`, () => choose({ path: path.pk }));
  byId("poi-links").replaceChildren(...listing("已连到", links, toLink));
  byId("poi-closures").replaceChildren(...listing("预定封闭", poi.planned, plannedClosure));
  offerLinks(poi);
  offerRooms(byId("bind-form"));
}

function showPath(path) {
  marks.addLayer(line(endsOf(path), "chosen", { weight: 12, opacity: 0.5 }));
  facts("chosen-path", endsText(path), path.inferred && `待确认：${path.inferred}`, path.closed && `封闭中：${path.closed}`);
  const { kind, name, one_way } = byId("path-form").elements;
  [kind.value, name.value, one_way.checked] = [path.kind, path.name, path.one_way];
  const offered = { confirm_path: path.inferred, reopen_path: path.closed, reverse_path: path.one_way, delete_path: true };
  for (const button of pathButtons) button.hidden = !offered[button.dataset.write];
  byId("path-closures").replaceChildren(...listing("预定封闭", path.planned, plannedClosure));
}

function showRoom(room) {
  marks.addLayer(area(room.shape, "chosen", { weight: 4 }));
  const poi = store.sheet.pois.find((it) => it.poi_id === room.poi_id);
  if (poi) marks.addLayer(ring(poi, "chosen"));
  facts("chosen-room", room.label, !poi && "还没有绑定这一层的点位。");
  const { category } = byId("category-form").elements;
  category.querySelector(".imported")?.remove();
  if (room.category && ![...category.options].some((it) => it.value === room.category)) {
    category.add(Object.assign(new Option(room.category_name, room.category), { className: "imported", disabled: true }));
  }
  category.value = room.category || "none";
  byId("chosen-room").querySelector("a").href = `${byId("chosen-room").dataset.url}${room.pk}/change/`;
}

function show() {
  const poi = ownPois().find((it) => it.pk === chosen.poi);
  const path = store.sheet.paths.find((it) => it.pk === chosen.path);
  const room = store.sheet.rooms.find((it) => it.pk === chosen.room && it.shape);
  const panels = { "chosen-poi": poi, "chosen-path": path, "chosen-room": room, overview: !(poi || path || room) };
  for (const [id, isShown] of Object.entries(panels)) byId(id).hidden = !isShown;
  marks.clearLayers();
  if (poi) showPoi(poi);
  else if (path) showPath(path);
  else if (room) showRoom(room);
  else showOverview();
}

function save(action, values = {}) {
  const input = { ...values, ...chosen, place: store.place, _seen: store.sheet.seen };
  inTurn(() => write(action, input));
}

const pathButtons = byId("chosen-path").querySelectorAll("[data-write]");
for (const button of pathButtons) button.addEventListener("click", () => save(button.dataset.write));
onSubmit(byId("poi-form"), (values) => save("name_poi", values));
onSubmit(byId("bind-form"), (values) => save("save_room", values));
onSubmit(byId("path-form"), (values) => save("change_path", values));
onSubmit(byId("close-form"), (values) => save("close_path", values));
byId("category-form").addEventListener("change", ({ target }) => save("set_category", { category: target.value }));
byId("unbound").lastElementChild.addEventListener("click", () => save("make_place"));
byId("chosen-room").querySelector("button").addEventListener("click", () => save("erase_outline"));
byId("delete-poi").addEventListener("click", () => {
  const poi = store.pois.get(chosen.poi);
  const paths = store.sheet.paths.filter((path) => endsOf(path).includes(poi)).length;
  const losses = [paths && `相连的 ${paths} 条通道会一起删除。`, poi.bound && `“${poi.bound}”将无法导航。`].filter(Boolean);
  if (!losses.length || confirm(`${losses.join("")}确定删除这个点位吗？`)) save("delete_poi");
});
allowDragging(() => !byId("overview").parentElement.hidden && store.pois.get(chosen.poi), show);

export const select = {
  show,
  reset: () => (chosen = {}),
  // What a link from one of the admin's lists names.
  follow(query) {
    const poi = store.pois.get(Number(query.get("poi")));
    const ends = (query.get("ends") ?? "").split(",").map(Number);
    const isClosed = (it) => ends.includes(it.from_poi) && ends.includes(it.to_poi);
    const path = store.sheet.paths.find((it) => it.pk === Number(query.get("path")) || isClosed(it));
    const spot = poi ?? (path && endsOf(path).find((end) => end?.layer === "own"));
    if (!spot) return;
    map.setView(at(spot), Math.max(map.getZoom(), LINKED_ZOOM), { animate: false });
    choose(poi ? { poi: poi.pk } : { path: path.pk });
  },
  click(spot) {
    const [poi, on, room] = [poiAt(spot), pathAt(spot), roomAt(spot)];
    choose(poi ? { poi: poi.pk } : on ? { path: on.path.pk } : { room: room?.pk });
  },
};
