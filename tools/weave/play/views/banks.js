// Draws the words that one warp reads from shared memory, and the queue that they make at each bank.
/* global Panel, Words, say, queueAtBanks, BANKS */
"use strict";

{
  const { box, cell } = Panel;

  /** @type {(turn: number) => string} */
  const roleOf = (turn) => turn === 0 ? "active" : "fault";

  /** @type {(queues: Turn[][]) => HTMLElement} */
  const drawWords = (queues) => box("words", ...queues.flatMap((queue, bank) => queue.map(({ word }, turn) => {
    const mark = cell(roleOf(turn));
    mark.style.gridArea = `${Math.floor(word / BANKS) + 1} / ${bank + 1}`;
    return mark;
  })));

  /** @type {(queue: Turn[], bank: number) => HTMLElement} */
  const drawQueue = (queue, bank) => box("queue", box("label", String(bank)),
    ...queue.length === 0 ? [cell("plain")] : queue.map(({ lanes }, turn) => cell(roleOf(turn), Words.lanes(lanes))));

  /** @type {Playground["show"]} */
  function show({ stride, sharers }) {
    const { queues, wavefronts } = queueAtBanks(stride, sharers);
    const words = queues.flat().length;
    const banks = queues.filter((queue) => queue.length > 0).length;
    const spread = say(words === 1 ? "banks-broadcast" : wavefronts === 1 ? "banks-no-conflict" : "banks-conflict",
      { words, banks: say("banks-count", { count: banks }) });
    const below = box("queues", ...queues.map(drawQueue));
    below.classList.toggle("play-shared", sharers > 1);
    return {
      sentence: `${say("banks-wavefronts", { count: wavefronts })} ${spread}`,
      drawing: [
        box("label", say("banks-memory")), drawWords(queues),
        box("label", say("banks-queues")), below,
      ],
    };
  }

  Panel.open("banks", {
    controls: [
      { name: "stride", label: say("banks-stride"), min: 0, max: 65 },
      { name: "sharers", label: say("banks-sharers"), min: 1, max: 32 },
    ],
    examples: [2, 1, 3, 8, 32, 33].map((stride) => [say("play-stride", { stride }), { stride, sharers: 1 }]),
    alt: say("banks-alt"),
    key: [["active", say("banks-served")], ["fault", say("banks-waits")], ["plain", say("banks-unwanted")]],
    show,
  });
}
