// Search and map zoom. Every page can be read without them.
"use strict";

const root = document.documentElement.dataset.root;
const form = document.querySelector("form");
const box = form.querySelector("input");
const main = document.querySelector("main");
const found = document.getElementById("found");
const MOST_FOUND = 60;
const LIGATURES = { "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ß": "ss", "ς": "σ", "’": "'" };
let pages = null;
let loading = false;

function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "").toLowerCase()
    .replace(/[æœøłđðþıßς’]/g, (letter) => LIGATURES[letter]);
}

function element(name, className, ...inside) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...inside);
  return made;
}

function excerpt(text, words) {
  const pieces = text.split(" ");
  const matches = (piece) => words.some((word) => fold(piece).includes(word));
  const from = Math.max(pieces.findIndex(matches) - 8, 0);
  const shown = pieces.slice(from, from + 28).map((piece) => piece.slice(0, 120))
    .flatMap((piece) => [matches(piece) ? element("mark", "", piece) : piece, " "]);
  return [from ? "… " : "", ...shown, pieces.length > from + 28 ? "…" : ""];
}

function rank(page, words) {
  if (page.name === words.join(" ")) return 0;
  if (words.every((word) => (" " + page.name).includes(" " + word))) return 1;
  if (words.every((word) => page.name.includes(word))) return 2;
  return words.every((word) => page.all.includes(" " + word)) ? 3 : 4;
}

function search() {
  const words = fold(box.value).split(/[\s"“”,.;:!?()-]+/).filter(Boolean);
  main.hidden = words.length > 0;
  found.hidden = !main.hidden;
  if (!words.length || !pages) return;
  const hits = pages.filter((page) => words.every((word) => page.all.includes(word)))
    .map((page) => [rank(page, words), page]).sort((a, b) => a[0] - b[0]);
  const items = hits.slice(0, MOST_FOUND).map(([, page]) => {
    const link = element("a", "", element("b", "", page.title), element("span", "label", page.kind),
      element("small", "", ...excerpt(page.text, words)));
    link.href = root + page.path;
    return element("li", "", link);
  });
  const count = hits.length === 1 ? "1 page" : `${hits.length} pages`;
  found.replaceChildren(
    element("p", "label", hits.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${count}` : count),
    hits.length ? element("ol", "", ...items) : element("p", "empty", "No page has these words."));
  window.scrollTo(0, 0);
}

function loadIndex() {
  if (loading) return;
  loading = true;
  const script = document.createElement("script");
  script.src = root + "assets/search.js";
  script.onload = () => {
    pages = window.PAGES.map(([path, title, kind, text]) =>
      ({ path, title, kind, text, name: fold(title), all: fold(` ${title} ${text}`) }));
    search();
  };
  document.head.append(script);
}

const nav = document.querySelector("nav");
const current = nav.querySelector("[aria-current]");
if (current) nav.scrollLeft = current.offsetLeft - (nav.clientWidth - current.offsetWidth) / 2;

form.hidden = false;
box.addEventListener("focus", loadIndex);
box.addEventListener("input", () => { loadIndex(); search(); });
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!found.hidden) found.querySelector("a")?.click();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== box) {
    event.preventDefault();
    box.focus();
  }
});

for (const map of document.querySelectorAll(".map")) {
  const view = map.querySelector(".view");
  const sheet = map.querySelector(".sheet");
  let zoom = 1;
  map.querySelector(".zoom").hidden = false;
  for (const button of map.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      const across = (view.scrollLeft + view.clientWidth / 2) / sheet.offsetWidth;
      const down = (view.scrollTop + view.clientHeight / 2) / sheet.offsetHeight;
      zoom = Math.min(Math.max(zoom * 2 ** Number(button.dataset.by), 1), 8);
      sheet.style.width = `${zoom * 100}%`;
      map.classList.toggle("near", zoom > 1);
      view.scrollTo(across * sheet.offsetWidth - view.clientWidth / 2, down * sheet.offsetHeight - view.clientHeight / 2);
    });
  }
}
