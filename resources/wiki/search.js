// Finds and ranks pages. It knows nothing of the screen. The files that search_index.py writes call addNames and addTexts.
"use strict";

const LIGATURES = { "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ß": "ss", "ς": "σ", "’": "'", "‘": "'", "ʼ": "'" };
const UNSPACED = "\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff";
const LETTERS = `(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`;
// A word with its apostrophes and hyphens, or one character of a script that has no spaces.
const WORD = new RegExp(`[${UNSPACED}]|${LETTERS}(?:['’‘-]${LETTERS})*`, "gu");
const SMALL_WORDS = new Set(["the", "of", "a", "an", "and", "in"]);
const SAME = 1, BEGUN = 0.7, INSIDE = 0.4, MISSPELT = 0.35;

// `names` and `texts` map a word to the pages that hold it, each with a count.
const index = { pages: null, names: new Map(), texts: new Map(), parts: 0, loaded: new Set() };

function fold(text) {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "").toLowerCase()
    .replace(/[æœøłđðþıßς’‘ʼ]/g, (letter) => LIGATURES[letter]);
}

// Give a word and its plural one form. It need not be a real word.
function stem(word) {
  if (word.length < 4) return word;
  return word.replace(/ies$/, "y").replace(/([^su])s$/, "$1").replace(/(ch|sh|ss|x|o)e$/, "$1")
    .replace(/(l|ar|ie)ve$/, "$1f").replace(/ie$/, "y");
}

// Xar'Kairos is found as xarkairos, xar and kairos.
function formsOf(written) {
  const pieces = fold(written).replace(/'s$/, "").split(/['-]/);
  return (pieces.length > 1 ? [pieces.join(""), ...pieces] : pieces);
}

function addWords(words, page, text) {
  for (const written of text.match(WORD) || []) {
    for (const form of formsOf(written)) {
      if (!words.has(form)) words.set(form, new Map());
      const counts = words.get(form);
      counts.set(page, (counts.get(page) || 0) + 1);
    }
  }
}

function addNames(rows, labels, parts) {
  if (index.pages) return;
  index.parts = parts;
  index.pages = rows.map(([title, label, weight, path]) => {
    const [kind, about] = labels[label];
    path ||= `pages/${kind}-${title.toLowerCase().replace(/[^a-z0-9]+/g, "-").replace(/^-|-$/g, "")}.html`;
    const page = { title, about, weight, path, text: "", words: termsOf(title).length };
    addWords(index.names, page, title);
    addWords(index.texts, page, about);
    return page;
  });
}

function addTexts(part, rows) {
  if (index.loaded.has(part)) return;
  index.loaded.add(part);
  for (const [at, text] of rows) {
    const page = index.pages[at];
    if (page) addWords(index.texts, page, page.text = text);
  }
}

// Tell whether at most so many letters were added, dropped, changed or swapped.
function isNear(a, b, slips) {
  if (Math.abs(a.length - b.length) > slips) return false;
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length && at === b.length) return true;
  if (!slips) return false;
  const rest = (i, j) => isNear(a.slice(at + i), b.slice(at + j), slips - 1);
  return rest(1, 1) || rest(1, 0) || rest(0, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && rest(2, 2));
}

function termsOf(query) {
  const all = [...new Set((query.match(WORD) || []).map((written) => formsOf(written)[0]))];
  const telling = all.filter((term) => !SMALL_WORDS.has(term));
  return telling.length ? telling : all;
}

// Return the words that a term may mean, each with how well. A slip is assumed only if nothing fits as typed, or if `inDoubt`.
function meanings(term, inDoubt) {
  const found = new Map(), base = stem(term);
  for (const words of [index.names, index.texts]) {
    for (const word of words.keys()) {
      if (word[0] === term[0] && stem(word) === base) found.set(word, SAME);
      else if (word.startsWith(term) && (term.length > 2 || words === index.names)) found.set(word, BEGUN);
      else if (words === index.names && term.length > 3 && word.includes(term)) found.set(word, INSIDE);
    }
  }
  // The GM may have made the same slip in a text, so the names get their chance even then.
  const isNamed = [...found.keys()].some((word) => index.names.has(word));
  const isKnown = found.size > 0 && !inDoubt;
  const among = isNamed && isKnown ? [] : isKnown ? [index.names] : [index.names, index.texts];
  const most = /\d/.test(term) || term.length < (isKnown ? 7 : 4) ? 0 : term.length < 8 || isKnown ? 1 : 2;
  for (let slips = 1, known = found.size; slips <= most && found.size === known; slips++) {
    for (const words of among) {
      for (const word of words.keys()) {
        if (!found.has(word) && (isNear(word, term, slips) || (word[0] === term[0] && isNear(stem(word), base, slips)))) found.set(word, MISSPELT);
      }
    }
  }
  return found;
}

// Return the pages that have every term, best first, and the words that matched.
// Names outrank texts, so the head of the list stays put while the texts arrive.
function find(query, inDoubt = false) {
  const terms = termsOf(query).slice(0, 12), matched = new Set();
  let hits = null;
  for (const term of terms) {
    const inName = new Map(), inText = new Map();
    for (const [word, fit] of meanings(term, inDoubt)) {
      matched.add(word);
      for (const page of index.names.get(word)?.keys() || []) inName.set(page, Math.max(inName.get(page) || 0, fit));
      for (const [page, count] of index.texts.get(word) || []) inText.set(page, (inText.get(page) || 0) + fit * count);
    }
    const rarity = Math.log(1 + index.pages.length / (1 + inText.size)), both = new Map();
    for (const page of new Set([...inName.keys(), ...inText.keys()])) {
      const before = hits ? hits.get(page) : { page, named: 0, fit: 0, score: 0 };
      if (!before) continue;
      const count = inText.get(page) || 0, fit = inName.get(page) || 0;
      const score = rarity * count / (count + 0.5 + page.text.length / 3000) + 3 * fit;
      both.set(page, { page, named: before.named + (fit > 0), fit: before.fit + fit, score: before.score + score });
    }
    hits = both;
  }
  if (terms.length > 1 && !hits.size && !inDoubt) return find(query, true);
  const rank = ({ page, named, fit, score }) => named < terms.length ? score
    : 1000 + 100 * fit / terms.length + 40 * Math.min(terms.length / page.words, 1) ** 2 + 3 * Math.log(1 + page.weight) + (page.weight ? 8 : 0);
  const ranked = [...hits?.values() || []].map((hit) => ({ ...hit, rank: rank(hit), isNamed: hit.named === terms.length }));
  return { hits: ranked.sort((a, b) => b.rank - a.rank), matched };
}

// Return the start and end of each word in the text that is one of `words`.
function matchesIn(text, words) {
  return [...text.matchAll(WORD)].filter(([written]) => formsOf(written).some((form) => words.has(form)))
    .map((match) => [match.index, match.index + match[0].length]);
}
