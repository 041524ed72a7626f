// Drag, pinch and zoom buttons. The picture at hand moves at once; when the hand rests, the server draws
// that view afresh, with the labels that now fit and whatever has come into sight.
"use strict";

const REST_MS = 180;
const TAP_SLOP_PX = 6;
const MAX_ZOOM_OUT = 40;
const WIDE_HEIGHTS = [280, 440];

function enliven(canvas) {
  const picture = canvas.querySelector(".picture");
  const fingers = new Map();
  let svg, drawn, timer, request, travelled = 0;
  adopt();

  // A view is its centre in metres and its scale in the picture's units for a metre.
  const size = { width: drawn.width, height: drawn.height };
  const home = { x: drawn.x, y: drawn.y, scale: drawn.scale };
  const isWide = canvas.classList.contains("wide");
  if (isWide) {
    size.width = canvas.clientWidth;
    const height = Math.round((size.width * drawn.height) / drawn.width);
    size.height = Math.min(Math.max(height, WIDE_HEIGHTS[0]), WIDE_HEIGHTS[1]);
    home.scale *= Math.min(size.width / drawn.width, size.height / drawn.height);
  }
  let view = { ...home };
  canvas.classList.remove("wide");
  canvas.classList.add("live");
  canvas.querySelector(".zoom").hidden = false;
  if (isWide) {
    show();
    redraw();
  }

  function adopt() {
    svg = picture.querySelector("svg");
    const { width, height } = svg.viewBox.baseVal;
    drawn = { x: +svg.dataset.x, y: +svg.dataset.y, scale: +svg.dataset.scale, width, height };
  }

  function show() {
    const ratio = drawn.scale / view.scale;
    const [width, height] = [size.width * ratio, size.height * ratio];
    const left = (drawn.width - width) / 2 + (view.x - drawn.x) * drawn.scale;
    const top = (drawn.height - height) / 2 - (view.y - drawn.y) * drawn.scale;
    svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  }

  function moved() {
    canvas.classList.add("moved");
    show();
    clearTimeout(timer);
    timer = setTimeout(redraw, REST_MS);
  }

  async function redraw() {
    if (fingers.size) return;
    request?.abort();
    request = new AbortController();
    const wanted = [view.x, view.y, view.scale, size.width, size.height].map(encodeURIComponent);
    try {
      const response = await fetch(`${canvas.dataset.link}&view=${wanted}`, { signal: request.signal });
      const markup = await response.text();
      // Replacing what a finger holds would end its gesture.
      if (!response.ok || fingers.size) return;
      picture.innerHTML = markup;
    } catch {
      return; // Without a network, the picture at hand still zooms.
    }
    adopt();
    show();
    canvas.dispatchEvent(new Event("redrawn"));
  }

  function metresAt({ x, y }) {
    const box = svg.getBoundingClientRect();
    const metre = (view.scale * box.width) / size.width;
    return {
      x: view.x + (x - box.left - box.width / 2) / metre,
      y: view.y - (y - box.top - box.height / 2) / metre,
    };
  }

  // Zooms, and brings what lay under one spot of the screen under another.
  function carry(from, to, factor) {
    const held = from && metresAt(from);
    view.scale = Math.min(Math.max(view.scale * factor, home.scale / MAX_ZOOM_OUT), +canvas.dataset.maxZoom);
    if (held) {
      const now = metresAt(to);
      view.x += held.x - now.x;
      view.y += held.y - now.y;
    }
    moved();
  }

  function grip() {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  const spot = (event) => ({ x: event.clientX, y: event.clientY });

  picture.addEventListener("pointerdown", (event) => {
    if (event.button || !svg.contains(event.target)) return;
    if (!fingers.size) travelled = 0;
    fingers.set(event.pointerId, spot(event));
  });
  addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, spot(event));
    const after = grip();
    const across = Math.abs(after.x - before.x);
    const up = Math.abs(after.y - before.y);
    const scrollsPage = event.pointerType === "touch" && !after.spread && !canvas.classList.contains("moved");
    if (scrollsPage && up > across) return;
    travelled += across + up + Math.abs(after.spread - before.spread);
    if (travelled > TAP_SLOP_PX) carry(before, after, before.spread ? after.spread / before.spread : 1);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      if (fingers.delete(event.pointerId) && canvas.classList.contains("moved")) moved();
    });
  }
  picture.addEventListener("dragstart", (event) => event.preventDefault());
  picture.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // A touchpad's pinch comes as a wheel with Ctrl.
    event.preventDefault();
    carry(spot(event), spot(event), 2 ** (-event.deltaY / 200));
  }, { passive: false });
  picture.addEventListener("click", (event) => {
    if (!svg.contains(event.target)) return;
    if (event.detail && travelled > TAP_SLOP_PX) return event.preventDefault();
    if (!("takesTaps" in canvas.dataset) || event.target.closest("a")) return;
    const { x, y } = metresAt(spot(event));
    location.assign(`${canvas.dataset.link}&tap=${x.toFixed(1)},${y.toFixed(1)}`);
  });
  for (const button of canvas.querySelectorAll("[data-zoom]")) {
    button.addEventListener("click", () => carry(null, null, +button.dataset.zoom));
  }
  canvas.querySelector("[data-reset]").addEventListener("click", () => {
    view = { ...home };
    moved();
    canvas.classList.remove("moved");
  });
}

document.querySelectorAll(".canvas").forEach(enliven);
