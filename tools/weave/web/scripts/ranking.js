// Indexes the book's passages with MiniSearch, and leaves a function that ranks
// them in window.bookSearch.
/* global say */
"use strict";
window.bookSearch = (async () => {
  const WEIGHTS = { section: 1, term: 0.8, exercise: 0.6, answer: 0.4, file: 0.15 };
  const CHINESE = /\p{Script=Han}/u;
  const WORDS = /\p{Script=Han}+|<<<|[\p{Script=Latin}\p{Script=Greek}µ\p{N}_]+/gu;
  const FILLERS = new Set(say("search-fillers").split(" "));
  const passages = window.bookPassages;

  /** Folds case, full-width letters and the underscores round a name. @param {string} word */
  const plain = (word) => word.normalize("NFKC").toLowerCase().replace(/^_+|_+$/g, "");

  /** Chinese has no spaces, so each pair of characters stands for a word. @param {string} text */
  const wordsOf = (text) => (text.normalize("NFKC").match(WORDS) ?? []).flatMap((word) => (
    CHINESE.test(word) && word.length > 2 ? [...word.slice(1)].map((second, i) => word[i] + second) : [word]));

  /** A name is found by its parts too: cudaMallocHost by "malloc". @param {string} word */
  const formsOf = (word) => {
    const parts = CHINESE.test(word) ? [...word] : word.split(/_+|(?<=[a-z])(?=[A-Z])/).filter(Boolean);
    return (parts.length > 1 ? [word, ...parts] : [word]).map(plain);
  };

  /** @param {string} text */
  const keyOf = (text) => wordsOf(text).map(plain).join(" ");

  /** The passages that define or explain exactly what was typed. @type {Map<string, SearchHit[]>} */
  const answers = new Map();
  for (const passage of passages) {
    for (const [query, url] of passage.answers) {
      const key = keyOf(query);
      answers.set(key, [...answers.get(key) ?? [], { passage, url, words: [plain(query.trim())] }]);
    }
  }

  const index = new window.MiniSearch({
    fields: ["title", "prose", "code"],
    tokenize: wordsOf,
    processTerm: formsOf,
    searchOptions: {
      processTerm: plain,
      boost: { title: 4, code: 0.4 },
      boostDocument: (id) => WEIGHTS[passages[id].kind],
      prefix: (word, i, words) => word.length > 3 || (i === words.length - 1 && word.length > 1),
    },
  });
  await index.addAllAsync(passages.map((passage, id) => ({ ...passage, id })), { chunkSize: 100 });

  /** Tries for all the words, then for misspellings of them, and then for any. @param {string} query */
  const ranked = (query) => {
    const telling = wordsOf(query).filter((word) => !FILLERS.has(plain(word))).join(" ") || query;
    /** @type {import("minisearch").SearchOptions[]} */
    const attempts = [{ combineWith: "AND" }, { combineWith: "AND", fuzzy: CHINESE.test(query) ? 0 : 0.2 }, {}];
    for (const options of attempts) {
      const results = index.search(telling, options);
      if (results.length > 0) return results.map(({ id, terms }) => ({ passage: passages[id], url: passages[id].url, words: terms }));
    }
    return [];
  };

  return (query) => {
    const exact = answers.get(keyOf(query)) ?? [];
    // The text is in English, so a Chinese term also finds what its English finds.
    const english = CHINESE.test(query) && exact[0]?.passage.title.replace(/[(\p{Script=Han}].*/u, "").trim();
    const cited = exact.flatMap(({ passage }) => passage.cites).flatMap((url) => {
      const passage = passages.find((each) => each.url === url);
      return passage ? [{ passage, url, words: [plain(english || query)] }] : [];
    });
    const hits = [...exact, ...cited, ...english ? ranked(english) : [], ...ranked(query)];
    const seen = new Set();
    return hits.filter(({ passage }) => !seen.has(passage) && seen.add(passage));
  };
})();
