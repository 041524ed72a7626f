// The building and floor pickers, with a search where the buildings are many.

import { byId, fillOptions, tell } from "./page.js";
import { building, inTurn, isDrawn, load, store } from "./store.js";

const FEW_BUILDINGS = 12;
const MOST_OFFERED = 200;

const [search, picker, floors] = ["building-search", "building", "floor"].map(byId);
export const outdoors = picker.length ? [["", "室外"]] : [];
export const groundFloor = (chosen) => (chosen ? (chosen.floors.find((it) => it.level === 0) ?? chosen.floors[0]).pk : "");

const squeezed = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

// While searching, the shortest name first: 1号楼 before 11号楼.
function matches() {
  const wanted = squeezed(search.value);
  if (!wanted) return store.buildings;
  return store.buildings.filter((it) => squeezed(it.name).includes(wanted)).sort((a, b) => a.name.length - b.name.length);
}

export function showPickers() {
  const [found, here] = [matches(), building()];
  const offered = new Set([...found.slice(0, MOST_OFFERED), ...(here ? [here] : [])]);
  fillOptions(picker, [...outdoors, ...[...offered].map((it) => [it.pk, it.name])]);
  if (found.length > MOST_OFFERED) picker.add(Object.assign(new Option(`共 ${found.length} 栋，其余的请搜索`), { disabled: true }));
  picker.value = here?.pk ?? "";
  search.hidden = store.buildings.length <= FEW_BUILDINGS;
  fillOptions(byId("building-matches"), search.value ? found.slice(0, FEW_BUILDINGS).map((it) => [it.name, ""]) : []);
  fillOptions(floors, (here?.floors ?? []).map((it) => [it.pk, isDrawn(it) ? it.name : `${it.name}（未画）`]));
  Object.assign(floors, { value: store.place, hidden: !here });
}

function openMatch() {
  const [first] = matches();
  if (!search.value.trim()) return;
  if (!first) return tell(`没有名称里带“${search.value}”的楼栋。`, "refused");
  search.value = "";
  inTurn(() => load(groundFloor(first)));
}

// Choosing a suggestion is not typing, and opens it at once.
search.addEventListener("input", ({ inputType }) => (!inputType || inputType === "insertReplacementText" ? openMatch() : showPickers()));
search.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && openMatch());
picker.addEventListener("change", ({ target: { value } }) =>
  inTurn(() => load(groundFloor(store.buildings.find((it) => String(it.pk) === value)))));
floors.addEventListener("change", ({ target: { value } }) => inTurn(() => load(value)));
