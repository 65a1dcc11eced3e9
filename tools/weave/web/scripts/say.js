/* exported say */
"use strict";

/**
 * Fills in a phrase of book/words.json. One written "singular|plural" is chosen by its `count`.
 * @param {keyof Window["bookWords"]} key
 * @param {Record<string, string | number>} values
 */
function say(key, values = {}) {
  const forms = window.bookWords[key].split("|");
  return forms[values.count === 1 ? 0 : forms.length - 1].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
