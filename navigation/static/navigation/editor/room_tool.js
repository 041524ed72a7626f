// Outlining a room corner by corner.

import { Corners } from "./corners.js";
import { nameOf } from "./naming.js";
import { byId, fillOptions, onSubmit } from "./page.js";
import { encloses } from "./plan.js";
import { offerRooms } from "./room_fields.js";
import { inTurn, ownPois, store, write } from "./store.js";

const form = byId("room-form");
let corners = new Corners();

// Offers the free POIs within the outline. The only one there is chosen, unless the room has its own.
function offerPois() {
  const inside = ownPois().filter((poi) => !poi.bound && encloses([corners.outline], poi));
  const chosen = store.sheet.rooms.find((it) => String(it.pk) === form.elements.room.value);
  const own = ownPois().find((poi) => poi.poi_id === chosen?.poi_id);
  const first = own ? "它现在的点位" : "在房间中央新建点位";
  fillOptions(form.elements.poi, [["", first], ...inside.map((poi) => [poi.pk, nameOf(poi)])]);
  if (!own && inside.length === 1) form.elements.poi.value = inside[0].pk;
}

export const room = {
  reset: () => (corners = new Corners()),
  show() {
    corners.draw();
    byId("room-prompt").textContent = corners.clicked.length < 2
      ? "沿着墙依次点击房间的各个角。方正的房间只需点两个对角。"
      : "可以继续点下一个角。画好后选择或填写房间，再保存。";
    offerRooms(form);
    offerPois();
  },
  click(spot) {
    corners.add(spot);
    room.show();
  },
};

form.elements.room.addEventListener("change", offerPois);
byId("undo-corner").addEventListener("click", () => {
  corners.clicked.pop();
  room.show();
});
onSubmit(form, (values) => inTurn(async () => {
  await write("save_room", { ...values, place: store.place, outline: corners.wkt });
  form.reset();
  room.reset();
  room.show();
}));
