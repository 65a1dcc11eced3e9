// Draws the blocks of a launch, with each thread above its element.
/* global Panel, say, shareOutElements */
"use strict";

{
  const { box, cell } = Panel;

  /** @type {[code: string, rounding: Rounding][]} */
  const WAYS = [["blocks_for(n, threads)", "up"], ["n / threads", "down"], ["n / threads + 1", "plus-one"]];

  /** @type {(launch: ReturnType<typeof shareOutElements>, threads: number) => string} */
  function describeLaunch({ blocks, spare, missed }, threads) {
    if (blocks.length === 0) return say("elements-refused");
    const launch = say("elements-launch", { blocks: say("play-blocks", { count: blocks.length }), count: threads });
    if (missed.length > 0) return say("elements-missed", { launch, count: missed.length });
    return say(spare === 0 ? "elements-none-spare" : spare === threads ? "elements-block-spare" : "elements-some-spare",
      { launch, count: spare });
  }

  /** @type {(owner: LaunchedThread | undefined, i: number, threads: number) => string} */
  function describeIndex(owner, i, threads) {
    if (!owner) return say("elements-no-thread", { i });
    const { block, thread } = owner;
    const sum = [block, "×", threads, "+", thread, "=", i].join("\u00a0");
    return say(owner.hasElement ? "elements-owner" : "elements-no-element", { i, block, thread, sum });
  }

  /** @type {Playground["show"]} */
  function show({ n, threads, way, i: followed }, set) {
    const launch = shareOutElements(n, threads, WAYS[way][1]);

    /** @type {(i: number, thread: HTMLElement, element: HTMLElement) => HTMLElement} */
    function pair(i, thread, element) {
      const both = box("pair", thread, element);
      both.classList.toggle("play-followed", i === followed);
      both.addEventListener("click", () => set({ i }));
      return both;
    }
    /** @type {(title: string, pairs: HTMLElement[]) => HTMLElement} */
    const group = (title, pairs) => box("block", box("label", title), box("pairs", ...pairs));

    const groups = launch.blocks.map((block, number) => group(say("elements-block", { number }), block.map(({ thread, i, hasElement }) =>
      pair(i, cell(hasElement ? "active" : "idle", thread), hasElement ? cell("device", i) : cell("none")))));
    if (launch.missed.length > 0) {
      groups.push(group(say("elements-no-block"), launch.missed.map((i) => pair(i, cell("none"), cell("fault", i)))));
    }
    return {
      sentence: `${describeLaunch(launch, threads)} ${describeIndex(launch.blocks.flat()[followed], followed, threads)}`,
      drawing: [box("blocks", ...groups)],
    };
  }

  Panel.open("elements", {
    controls: [
      { name: "n", label: say("elements-n"), min: 0, max: 128 },
      { name: "threads", label: say("play-threads"), min: 1, max: 64 },
      { name: "i", label: say("elements-follow"), min: 0, max: 191 },
      { name: "way", label: say("elements-way"), options: WAYS.map(([code]) => code) },
    ],
    examples: [
      [say("elements-example", { n: 14, threads: 4 }), { n: 14, threads: 4, i: 9, way: 0 }],
      [say("elements-example", { n: 14, threads: 6 }), { n: 14, threads: 6, i: 9, way: 0 }],
      [say("elements-too-few"), { n: 14, threads: 4, i: 9, way: 1 }],
      [say("elements-too-many"), { n: 12, threads: 4, i: 9, way: 2 }],
    ],
    alt: say("elements-alt"),
    key: [["active", say("elements-thread")], ["device", say("elements-element")], ["idle", say("elements-spare")], ["fault", say("elements-undone")]],
    show,
  });
}
