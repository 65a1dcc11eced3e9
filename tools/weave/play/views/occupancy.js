// Draws an SM's four resources as bars, with a place in each for every block that it has room for.
/* global Panel, Words, say, fitBlocks, H100_SM */
"use strict";

{
  const { box, cell } = Panel;
  const { number } = Words;
  // Past this, a kernel must ask for its shared memory.
  const USUAL_KIB = 48;

  /** @type {{resource: Resource, name: string, amount: (value: number) => string}[]} */
  const BARS = [
    { resource: "blockSlots", name: say("occupancy-block-slots"), amount: number },
    { resource: "warpSlots", name: say("occupancy-warp-slots"), amount: number },
    { resource: "registers", name: say("occupancy-registers"), amount: number },
    { resource: "sharedBytes", name: say("occupancy-shared"), amount: (bytes) => `${number(bytes / 1024)} KiB` },
  ];

  /** @type {(bar: typeof BARS[0], fit: ReturnType<typeof fitBlocks>) => HTMLElement} */
  function drawBar({ resource, name, amount }, { limits, blocks, warpsPerScheduler }) {
    const { each, room } = limits[resource];
    const share = each / H100_SM[resource];
    const places = Array.from({ length: room }, (_, block) => {
      const place = block < blocks ? cell("active", share > 1 / 20 ? block + 1 : "") : cell("idle");
      place.style.width = `${100 * share}%`;
      return place;
    });
    const verdict = box("room", say("occupancy-room", { room }));
    verdict.classList.toggle("play-tightest", room === blocks);
    // Only the schedulers' quarters can leave a gap that would hold another block.
    const phrase = (room + 1) * each <= H100_SM[resource] ? "occupancy-share-of-quarter" : "occupancy-share";
    return box("resource", box("name", name), verdict, box("bar", ...places),
      box("label", say(phrase, { each: amount(each), all: amount(H100_SM[resource]), warps: warpsPerScheduler })));
  }

  /** @type {Playground["show"]} */
  function show({ threads, registers, kib }) {
    const fit = fitBlocks(threads, registers, Math.ceil(kib * 1024));
    const tightest = Words.list(BARS.filter(({ resource }) => fit.limits[resource].room === fit.blocks)
      .map(({ name }) => name.toLowerCase()));
    const verdict = say(fit.blocks === 0 ? "occupancy-refused" : "occupancy-verdict", {
      blocks: say("play-blocks", { count: fit.blocks }), warps: say("occupancy-warps", { count: fit.warps }),
      percent: Words.percent(fit.warps, H100_SM.warpSlots), tightest,
    });
    return {
      sentence: verdict + (kib > USUAL_KIB ? " " + say("occupancy-opt-in", { kib: USUAL_KIB }) : ""),
      drawing: BARS.map((bar) => drawBar(bar, fit)),
    };
  }

  Panel.open("occupancy", {
    controls: [
      { name: "threads", label: say("play-threads"), min: 1, max: 1024, step: 32 },
      { name: "registers", label: say("occupancy-registers-each"), min: 1, max: 255 },
      { name: "kib", label: say("occupancy-kib"), min: 0, max: (H100_SM.sharedBytes - H100_SM.reservedBytes) / 1024, fractions: true },
    ],
    examples: [
      [say("occupancy-example"), { threads: 256, registers: 48, kib: 32 }],
      [say("occupancy-full"), { threads: 256, registers: 32, kib: 0 }],
      [say("occupancy-one-more"), { threads: 256, registers: 33, kib: 0 }],
      [say("occupancy-tiny"), { threads: 32, registers: 32, kib: 0 }],
    ],
    alt: say("occupancy-alt"),
    key: [["active", say("occupancy-resident")], ["idle", say("occupancy-wasted")], ["plain", say("occupancy-left-over")]],
    show,
  });
}
