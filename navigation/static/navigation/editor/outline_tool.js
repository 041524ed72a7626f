// Outlining a building or a whole floor.

import { Corners } from "./corners.js";
import { byId, fillOptions, onSubmit } from "./page.js";
import { encloses } from "./plan.js";
import { building, floor, inTurn, store, write } from "./store.js";

const form = byId("outline-form");
const { space, name } = form.elements;
let corners = new Corners();
let guess = "";

function offerSpaces() {
  // A floor that has an outline of its own is far likelier to be redrawn than its building.
  const chosen = space.value || (store.sheet.has_outline ? store.place : "");
  const offered = [[building().pk, `整栋楼（${building().name}）`]];
  if (floor() && floor().level !== null) offered.push([floor().pk, `只是这一层（${floor().name}）`]);
  fillOptions(space, offered);
  if (offered.some(([pk]) => String(pk) === chosen)) space.value = chosen;
}

// An outline around one building's POIs is that building's, unless staff have typed otherwise.
function offerNames() {
  fillOptions(byId("building-names"), store.buildings.map((it) => [it.name, ""]));
  if (name.value !== guess) return;
  const inside = store.sheet.pois.filter((poi) => poi.layer === "across" && encloses([corners.outline], poi));
  const names = [...new Set(inside.map((poi) => poi.building))];
  name.value = guess = names.length === 1 ? names[0] : "";
}

export const outline = {
  reset() {
    corners = new Corners();
    form.reset();
    space.replaceChildren();
    guess = "";
  },
  show() {
    corners.draw();
    byId("outline-prompt").textContent = corners.clicked.length < 2
      ? "沿着外墙依次点击各个角。方正的楼只需点两个对角。"
      : "可以继续点下一个角，画好后保存。";
    for (const part of form.querySelectorAll(".indoors")) part.hidden = !building();
    for (const part of form.querySelectorAll(".outdoors")) part.hidden = Boolean(building());
    if (building()) offerSpaces();
    else offerNames();
  },
  click(spot) {
    corners.add(spot);
    outline.show();
  },
};

byId("undo-outline-corner").addEventListener("click", () => {
  corners.clicked.pop();
  outline.show();
});
byId("erase-outline").addEventListener("click", () => inTurn(() => write("erase_outline", { room: space.value })));
onSubmit(form, (values) => inTurn(async () => {
  await write(building() ? "outline_space" : "outline_building", { ...values, outline: corners.wkt });
  outline.reset();
  outline.show();
}));
