// Finds names as the office's matching does. The rules are matching's own, from data/spelling.js.
"use strict";

const MAX_SPELLINGS = 256;

function replacer(rules) {
  const compiled = rules.map(([pattern, by]) => [new RegExp(pattern, "g"), by]);
  return (text) => compiled.reduce((changed, [pattern, by]) => changed.replace(pattern, by), text);
}

const { letters, ignored } = provided.spelling;
const [contractedOnce, withoutTitles, soundOf, asNumber] = ["contractions", "titles", "sounds", "numbers"].map(
  (name) => replacer(provided.spelling[name]),
);
const isNumber = (word) => /^\d+$/.test(word);
const spelt = new Map();

// More than once, so that Rueegg meets Rüegg.
const contracted = (word) => (contractedOnce(word) === word ? word : contracted(contractedOnce(word)));

// Čech is cech, chech, tschech and tchech.
function spellingsOf(word) {
  if (!spelt.has(word)) {
    let found = [""];
    for (const letter of word) {
      const ways = letters[letter] ?? [letter];
      found = found.flatMap((start) => ways.map((way) => start + way)).slice(0, MAX_SPELLINGS);
    }
    spelt.set(word, found.map((each) => asNumber(contracted(each))).filter(Boolean));
  }
  return spelt.get(word);
}

function wordsOf(text) {
  const inWord = (letter) => letter in letters || /[\p{L}\p{N}]/u.test(letter);
  const spaced = Array.from(text.normalize("NFC").toLowerCase(), (each) => (inWord(each) ? each : " "));
  return spaced.join("").split(" ").map(spellingsOf).filter((word) => word.length);
}

const spacedOut = (spellings) => ` ${spellings.join(" ")} `;
const plainOf = (entry) => (entry.plain ??= spacedOut(wordsOf(entry.text).flat()));
const soundsOf = (entry) => (entry.sounds ??= spacedOut(plainOf(entry).trim().split(" ").map(soundOf)));

// The entries whose `text` has every word. A looser way is tried only if the one before finds nothing.
function search(entries, query) {
  const written = wordsOf(query);
  if (!written.length) return entries;
  const bare = wordsOf(withoutTitles(query.toLowerCase())).filter(([word]) => !ignored.includes(word));
  const ways = [
    [written, plainOf, (word) => (isNumber(word) ? ` ${word} ` : word)],
    [written, plainOf, (word) => (isNumber(word) ? ` ${word}` : word)],
    [bare, plainOf, (word) => word],
    [bare, soundsOf, (word) => ` ${soundOf(word)} `],
  ];
  for (const [words, textOf, sought] of ways) {
    const wanted = words.map((spellings) => spellings.map(sought));
    const fits = (entry) => wanted.every((word) => word.some((each) => textOf(entry).includes(each)));
    const found = wanted.length ? entries.filter(fits) : [];
    if (found.length) return found;
  }
  return [];
}
