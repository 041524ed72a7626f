// Dragging the chosen POI. Any other drag pans, since a crowded plan leaves no blank spot to hold.
// The server is told where the POI was, so that a newer move by someone else is not lost.

import { line, marks, ring } from "./drawing.js";
import { map, reach, spotOf } from "./plan.js";
import { endsOf, inTurn, isFlat, metres, store, write } from "./store.js";

const SLIP_PX = 4;

export function allowDragging(chosenPoi, redraw) {
  const container = map.getContainer();
  let drag = null;
  const spotUnder = (event) => spotOf(map.mouseEventToLatLng(event));

  function held(event) {
    const poi = chosenPoi();
    return poi && metres(poi, spotUnder(event)) <= reach() ? poi : null;
  }

  container.addEventListener("pointermove", (event) => container.classList.toggle("moving", Boolean(drag || held(event))));
  container.addEventListener("pointerdown", (event) => {
    const poi = event.button === 0 && event.isPrimary && held(event);
    if (!poi) return;
    map.dragging.disable();
    drag = { poi, from: L.point(event.clientX, event.clientY), to: null };
  }, true);

  addEventListener("pointermove", (event) => {
    if (!drag || (!drag.to && drag.from.distanceTo([event.clientX, event.clientY]) < SLIP_PX)) return;
    drag.to = spotUnder(event);
    marks.clearLayers().addLayer(ring(drag.to, "chosen"));
    for (const ends of store.sheet.paths.filter(isFlat).map(endsOf)) {
      if (ends.includes(drag.poi)) marks.addLayer(line(ends.map((poi) => (poi === drag.poi ? drag.to : poi)), "chosen"));
    }
  });

  function drop(event) {
    if (!drag) return;
    const { poi, to } = drag;
    drag = null;
    map.dragging.enable();
    if (!to) return;
    if (event.type !== "pointerup") return redraw();
    inTurn(() => write("move_poi", { poi: poi.pk, ...to, was_x: poi.x, was_y: poi.y }));
  }
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);
  addEventListener("keydown", (event) => event.key === "Escape" && drop(event));
}
