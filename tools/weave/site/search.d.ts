// What the scripts of the search pass to one another. search.lua writes the passages.
interface SearchPassage {
  kind: "section" | "exercise" | "answer" | "term" | "file";
  url: string;
  title: string;
  place: string;
  prose: string;
  code: string;
  answers: [query: string, url: string][];
  cites: string[];
}

interface SearchHit {
  passage: SearchPassage;
  url: string;
  /** The words that matched, in lower case. */
  words: string[];
}

interface Window {
  MiniSearch: typeof import("minisearch").default;
  bookWords: typeof import("../../../book/words.json");
  bookPassages: SearchPassage[];
  bookSearch: Promise<(query: string) => SearchHit[]>;
}
