// Adding and copying floors, and the campus origin.

import { byId, element, onSubmit } from "./page.js";
import { building, floor, inTurn, isDrawn, load, store, write } from "./store.js";

function choice(target) {
  const [{ pk, name }, drawn] = [target, isDrawn(target)];
  const box = Object.assign(document.createElement("input"), { type: "checkbox", name: "targets", value: pk, disabled: drawn });
  const label = element("label", drawn ? `${name}（已经画过）` : name, "tick");
  label.prepend(box);
  return label;
}

export const floors = {
  show() {
    const level = floor()?.level ?? null;
    byId("floor-form").hidden = !building();
    byId("copy-form").hidden = level === null;
    if (level === null) return;
    const above = building().floors.filter((it) => it.level !== null && it.level > level);
    byId("targets").replaceChildren(...(above.length ? above.map(choice) : [element("p", "楼上还没有楼层，请先新增。")]));
  },
};

onSubmit(byId("floor-form"), (values) => inTurn(async () => {
  const known = new Set(building().floors.map((it) => it.pk));
  await write("add_floor", { ...values, building: building().pk });
  byId("floor-form").reset();
  await load(building().floors.find((it) => !known.has(it.pk)).pk);
}));
onSubmit(byId("copy-form"), () => {
  const targets = new FormData(byId("copy-form")).getAll("targets");
  inTurn(() => write("copy_floor", { source: store.place, targets }));
});
onSubmit(byId("origin-form"), (values) => inTurn(async () => {
  // The form is filled once, with the page, so it has a mark of its own.
  await write("set_origin", values).finally(() => (byId("origin-form").elements._seen.value = store.sheet.seen));
}));
