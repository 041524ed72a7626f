// An outline in the making, clicked corner by corner.

import { area, marks, ring } from "./drawing.js";
import { cornerAt, reach } from "./plan.js";
import { metres } from "./store.js";

export class Corners {
  clicked = [];

  add(spot) {
    if (!this.clicked.some((corner) => metres(corner, spot) < reach())) this.clicked.push(cornerAt(spot) ?? spot);
  }

  // Two clicks are the opposite corners of a rectangle.
  get outline() {
    const [a, b] = this.clicked;
    return this.clicked.length === 2 ? [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }] : this.clicked;
  }

  get wkt() {
    return this.clicked.length ? `POLYGON ((${[...this.outline, this.clicked[0]].map(({ x, y }) => `${x} ${y}`)}))` : "";
  }

  draw() {
    marks.clearLayers();
    const coordinates = [this.outline.map(({ x, y }) => [x, y])];
    if (this.clicked.length > 1) marks.addLayer(area({ type: "Polygon", coordinates }, "chosen", { weight: 3, fillOpacity: 0.25 }));
    for (const corner of this.clicked) marks.addLayer(ring(corner, "chosen", { radius: 4 }));
  }
}
