// Zooms and drags a map, and goes to what the address marks on it.
"use strict";

for (const map of document.querySelectorAll(".map")) {
  const view = map.querySelector(".view");
  const sheet = map.querySelector(".sheet");
  let zoom = 1, grip = null, dragged = false;

  // Zoom, and put a spot in the middle. It is given in shares of the map's width and height.
  const show = (wanted, across, down) => {
    zoom = Math.min(Math.max(wanted, 1), 8);
    sheet.style.width = `${zoom * 100}%`;
    map.classList.toggle("near", zoom > 1);
    view.scrollTo(across * sheet.offsetWidth - view.clientWidth / 2, down * sheet.offsetHeight - view.clientHeight / 2);
  };

  map.querySelector(".zoom").hidden = false;
  for (const button of map.querySelectorAll("button")) {
    button.addEventListener("click", () => show(zoom * 2 ** Number(button.dataset.by),
      (view.scrollLeft + view.clientWidth / 2) / sheet.offsetWidth, (view.scrollTop + view.clientHeight / 2) / sheet.offsetHeight));
  }

  // A finger scrolls the map by itself.
  view.addEventListener("dragstart", (event) => event.preventDefault());
  view.addEventListener("pointerdown", (event) => {
    dragged = false;
    if (event.pointerType === "mouse" && !event.button && event.target !== view) grip = { x: event.clientX, y: event.clientY, left: view.scrollLeft, top: view.scrollTop };
  });
  addEventListener("pointermove", (event) => {
    if (!grip) return;
    const across = event.clientX - grip.x, down = event.clientY - grip.y;
    dragged ||= Math.hypot(across, down) > 4;
    if (dragged) view.scrollTo(grip.left - across, grip.top - down);
  });
  addEventListener("pointerup", () => { grip = null; });
  view.addEventListener("click", (event) => { if (dragged && event.detail) event.preventDefault(); });

  const mark = location.hash.startsWith("#at-") && document.getElementById(location.hash.slice(1));
  if (mark) {
    mark.classList.add("asked");
    const { x, y, width, height } = mark.getBBox(), span = mark.ownerSVGElement.viewBox.baseVal.width;
    const go = () => {
      show(view.clientWidth < 600 && Math.max(width, height) < span / 3 ? 2 : 1, (x + width / 2) / span, (y + height / 2) / span);
      view.scrollIntoView({ block: "center" });
    };
    go();
    addEventListener("load", () => requestAnimationFrame(go));  // after the browser's own jump to the mark
  }
}
