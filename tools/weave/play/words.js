// Numbers as a reader types them, and as a sentence says them.
/* global say */
/* exported Words */
"use strict";

/** @typedef {{min: number, max: number, fractions?: boolean}} Bounds */

const Words = {
  /** @type {(value: number) => string} */
  number: (value) => value.toLocaleString(say("language"), { maximumFractionDigits: 3 }).replace("-", "−"),

  /** @type {(part: number, whole: number) => string} */
  percent: (part, whole) => `${Math.round(1000 * part / whole) / 10}%`,

  /** @type {(items: string[]) => string} */
  list: (items) => new Intl.ListFormat(say("language")).format(items),

  /** @type {(lanes: number[]) => string} for a run of neighbouring lanes */
  lanes: (lanes) => lanes.length === 32 ? say("play-all-lanes") : lanes.length > 1 ? `${lanes[0]}–${lanes.at(-1)}` : lanes.join(""),

  /**
   * Takes full-width digits, a typeset minus and "1,024" as well.
   * @param {string} typed
   * @param {Bounds} bounds
   * @returns {number | string} the number, or what is wrong with it
   */
  read(typed, { min, max, fractions }) {
    // Normalising everything would make 25 of 2⁵.
    const text = typed.replace(/[\s！-～]/g, (character) => character.normalize("NFKC")).trim().replace(/^[−–]/, "-");
    const advice = say(fractions ? "play-type-number" : "play-type-whole", { min: Words.number(min), max: Words.number(max) });
    if (text === "") return say("play-empty", { advice });
    const digits = /^[+-]?[1-9]\d{0,2}([, ]\d{3})+$/.test(text) ? text.replace(/[, ]/g, "") : text;
    if (/^[+-]?\d+,\d+$/.test(digits) && fractions) return say("play-comma");
    if (!/^[+-]?(\d+\.?\d*|\.\d+)$/.test(digits)) return say("play-not-number", { advice });
    const value = Number(digits) + 0; // −0 becomes 0
    if (value < min || value > max) return say(value < min ? "play-too-small" : "play-too-large", { advice });
    return fractions || Number.isInteger(value) ? value : say("play-fraction", { advice });
  },
};
