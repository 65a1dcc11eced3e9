// Draws global memory in lines of four sectors, and marks what one warp reads.
/* global Panel, Words, say, findSectors, FLOATS_IN_SECTOR */
"use strict";

{
  const { box, cell } = Panel;
  const SECTORS_IN_LINE = 4;

  /** @type {Playground["show"]} */
  function show({ stride, offset }) {
    const { floats, sectors } = findSectors(stride, offset);
    const stray = floats.findIndex((float) => float < 0);
    if (stray >= 0) {
      const least = offset - Math.min(...floats);
      return { sentence: say("sectors-stray", { lane: stray, element: Words.number(floats[stray]), least }) };
    }

    /** @type {(sector: number) => HTMLElement} */
    const drawSector = (sector) => box("sector", ...Array.from({ length: FLOATS_IN_SECTOR }, (_, k) => {
      const lanes = [...floats.keys()].filter((lane) => floats[lane] === sector * FLOATS_IN_SECTOR + k);
      return cell(lanes.length > 0 ? "active" : sectors.includes(sector) ? "fault" : "plain", Words.lanes(lanes));
    }));
    const lines = Array.from({ length: Math.floor(Math.max(...sectors) / SECTORS_IN_LINE) + 1 }, (_, line) =>
      box("line", ...Array.from({ length: SECTORS_IN_LINE }, (_, k) => drawSector(line * SECTORS_IN_LINE + k))));

    const [wanted, fetched] = [4 * new Set(floats).size, 4 * FLOATS_IN_SECTOR * sectors.length];
    return {
      sentence: say("sectors-touched", { count: sectors.length }) + " " + say(wanted === fetched ? "sectors-coalesced" : "sectors-wasteful",
        { fetched: Words.number(fetched), wanted, percent: Words.percent(wanted, fetched) }),
      drawing: [box("line", box("span", say("sectors-sector"))), ...lines],
    };
  }

  Panel.open("sectors", {
    controls: [
      { name: "stride", label: say("sectors-stride"), min: -2, max: 32 },
      { name: "offset", label: say("sectors-offset"), min: 0, max: 64 },
    ],
    examples: [
      [say("play-stride", { stride: 2 }), { stride: 2, offset: 0 }],
      [say("play-stride", { stride: 1 }), { stride: 1, offset: 0 }],
      [say("sectors-offset-example", { offset: 1 }), { stride: 1, offset: 1 }],
      [say("sectors-backwards"), { stride: -1, offset: 31 }],
      [say("play-stride", { stride: 0 }), { stride: 0, offset: 0 }],
      [say("play-stride", { stride: 8 }), { stride: 8, offset: 0 }],
    ],
    alt: say("sectors-alt"),
    key: [["active", say("sectors-wanted")], ["fault", say("sectors-unwanted")], ["plain", say("sectors-not-fetched")]],
    show,
  });
}
