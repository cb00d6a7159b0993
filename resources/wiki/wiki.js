// The search box and its results. Every page can be read without them.
// A search is an entry in the browser's history, "#q=WORDS". A result opens at "#find=WORDS".
"use strict";

const root = document.documentElement.dataset.root;
const form = document.querySelector("form");
const box = form.querySelector("input");
const main = document.querySelector("main");
const found = document.getElementById("found");
const [statusLine, retry, list] = found.children;
const MOST_FOUND = 60, BEFORE = 50, EXCERPT = 170, PATIENCE = 30000;
let loading = false, failed = false;
let wantedScroll = null;  // where the results were left, until the reader moves

function element(name, className, ...inside) {
  const made = document.createElement(name);
  made.className = className;
  made.append(...inside);
  return made;
}

function fromAddress(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key);
}

function marked(text, matches) {
  let at = 0;
  const pieces = matches.flatMap(([start, end]) => [text.slice(at, start), element("mark", "hit", text.slice(start, at = end))]);
  return [...pieces, text.slice(at)];
}

function excerpt(text, at, words) {
  const from = at > BEFORE ? Math.min(text.indexOf(" ", at - BEFORE) + 1 || at, at) : 0;
  let shown = text.slice(from, from + EXCERPT);
  if (from + EXCERPT < text.length) shown = shown.replace(/\s+\S{0,30}$/, "") + "…";
  return [from ? "…" : "", ...marked(shown, matchesIn(shown, words))];
}

function result({ page, isNamed }, words) {
  const matches = isNamed ? [] : matchesIn(page.text, words);
  const link = element("a", "", element("b", "", page.title), element("span", "label", page.about),
    element("small", "", ...page.weight ? excerpt(page.text, matches[0]?.[0] || 0, words) : ["Known only by name"]));
  const forms = new Set(matches.flatMap(([start, end]) => formsOf(page.text.slice(start, end))).filter((form) => words.has(form)));
  link.href = root + page.path + (forms.size ? "#" + new URLSearchParams({ find: [...forms].slice(0, 12).join(" ") }) : "");
  link.dir = "auto";
  return element("li", "", link);
}

function showResults() {
  if (found.hidden) return;
  const { hits, matched } = index.pages ? find(box.value) : { hits: [] };
  const isWhole = index.pages && index.loaded.size === index.parts;
  const count = hits.length === 1 ? "1 page" : `${hits.length} pages`;
  const said = hits.length > MOST_FOUND ? `The first ${MOST_FOUND} of ${count}` : count;
  if (isWhole) statusLine.textContent = hits.length ? said : "No page has these words";
  else if (failed) statusLine.textContent = index.pages ? `${said} so far. The rest could not be loaded` : "The search could not be loaded";
  else statusLine.textContent = index.pages ? `${said} so far. Still searching…` : "Searching…";
  retry.hidden = !failed;
  found.ariaBusy = !isWhole && !failed;
  // A result that has not changed stays, since a finger may be on it.
  const items = hits.slice(0, MOST_FOUND).map((hit) => result(hit, matched));
  items.forEach((item, at) => {
    const old = list.children[at];
    if (!old) list.append(item);
    else if (old.firstChild.pathname !== item.firstChild.pathname) old.replaceWith(item);
    else if (!old.isEqualNode(item)) {
      old.firstChild.href = item.firstChild.href;
      old.firstChild.lastChild.replaceChildren(...item.firstChild.lastChild.childNodes);
    }
  });
  while (list.children.length > items.length) list.lastChild.remove();
  if (wantedScroll !== null) scrollTo(0, wantedScroll);
}

function loadScript(name) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: `${root}assets/${name}.js`, onload: resolve, onerror: reject });
    document.head.append(script);
    setTimeout(reject, PATIENCE);
  });
}

async function loadIndex() {
  if (loading || (index.pages && index.loaded.size === index.parts)) return;
  [loading, failed] = [true, false];
  try {
    if (!index.pages) await loadScript("names");
    for (let part = 0; part < index.parts; part++) {
      showResults();
      if (!index.loaded.has(part)) await loadScript(`texts-${part}`);
    }
  } catch {
    // What is still missing is told below.
  }
  [loading, failed] = [false, !index.pages || index.loaded.size < index.parts];
  showResults();
}

function keepPlace() {
  history.replaceState({ ...history.state, scroll: scrollY }, "");
}

// Show what the address asks for: the results, or the page.
function followAddress() {
  const query = fromAddress("q"), wasSearching = !found.hidden;
  main.hidden = query !== null;
  found.hidden = !main.hidden;
  box.value = query ?? "";
  if (query !== null) {
    wantedScroll = history.state?.scroll ?? 0;
    loadIndex();
    showResults();
  } else if (wasSearching) {
    scrollTo(0, history.state?.scroll ?? 0);
  }
}

function typed() {
  const address = "#" + new URLSearchParams({ q: box.value });
  if (!box.value.trim()) {
    if (found.hidden) return;
    if (history.state?.overPage) return history.back();
    history.replaceState(null, "", location.pathname);
  } else if (found.hidden) {
    keepPlace();
    history.pushState({ overPage: true }, "", address);
  } else {
    history.replaceState({ overPage: history.state?.overPage }, "", address);
  }
  main.hidden = Boolean(box.value.trim());
  found.hidden = !main.hidden;
  wantedScroll = null;
  loadIndex();
  showResults();
  scrollTo(0, 0);
}

function markMatches() {
  const words = new Set(fromAddress("find")?.split(" ")), nodes = [];
  if (!words.size) return;
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes.filter((one) => !one.parentElement.closest("svg, .masthead .label, h1, .pin"))) {
    const matches = matchesIn(node.data, words);
    if (matches.length) node.replaceWith(element("span", "", ...marked(node.data, matches)));
  }
  if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") return;
  // Go to the first paragraph that has the most of the words.
  const countIn = (hit) => new Set([...hit.closest("p, li, tr, dd, h2, h3, h4, main").querySelectorAll(".hit")].map((one) => stem(formsOf(one.textContent)[0]))).size;
  const best = [...main.querySelectorAll(".hit")].slice(0, 200).map((hit) => [countIn(hit), hit]).sort((a, b) => b[0] - a[0])[0]?.[1];
  best?.closest("details")?.setAttribute("open", "");
  best?.scrollIntoView({ block: "center" });
}

const nav = document.querySelector("nav");
const current = nav.querySelector("[aria-current]");
if (current) nav.scrollLeft = current.offsetLeft - (nav.clientWidth - current.offsetWidth) / 2;

form.hidden = false;
box.addEventListener("focus", loadIndex);
box.addEventListener("input", typed);
retry.addEventListener("click", () => { loadIndex(); showResults(); });
list.addEventListener("click", keepPlace);
addEventListener("popstate", followAddress);
for (const name of ["wheel", "touchmove", "keydown", "mousedown"]) addEventListener(name, () => { wantedScroll = null; }, { passive: true });
form.addEventListener("submit", (event) => {
  event.preventDefault();
  // On a phone, Enter is how the keyboard is put away.
  if (matchMedia("(pointer: coarse)").matches) box.blur();
  else if (!found.hidden) list.querySelector("a")?.click();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== box) {
    event.preventDefault();
    box.focus();
  }
});
followAddress();
markMatches();
