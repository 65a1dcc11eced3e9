// The playgrounds' arithmetic, against the simulator, NVIDIA's calculator and the H100's recordings.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { borrowHeader, readTable, simulated } from "./oracles.mjs";
import { ROOT } from "./site.mjs";

/** What a classic script defines. */
function load(script, name) {
  const read = (file) => readFileSync(path.join(ROOT, "tools/weave/play", file), "utf8");
  const window = { bookWords: JSON.parse(read("../../../book/words.json")) };
  return new Function("window", `${read("../web/scripts/say.js")}; ${read(script)}; return ${name};`)(window);
}

const shareOutElements = load("sums/elements.js", "shareOutElements");
const findSectors = load("sums/sectors.js", "findSectors");
const queueAtBanks = load("sums/banks.js", "queueAtBanks");
const fitBlocks = load("sums/occupancy.js", "fitBlocks");

const range = (first, last, step = 1) => Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, i) => first + i * step);
const product = (...lists) => lists.reduce((cases, list) => cases.flatMap((rest) => list.map((item) => [...rest, item])), [[]]);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** The word that each lane loaded, for each of `count` launches. */
function wordsByLaunch(trace, count) {
  const launches = Array.from({ length: count }, () => []);
  for (const { launch, lane, offset } of trace) launches[launch][lane] = offset / 4;
  return launches;
}

/** A profile adds up a run's launches, so `alone` get a run each, and `all` are checked in total. */
function checkCounts(program, space, count, alone, all) {
  for (const cases of [...alone.map((one) => [one]), all]) {
    const [{ requests, transactions }] = program.profile(space, cases.flat());
    assert.deepEqual([cases.length, sum(cases.map(count))], [Number(requests), Number(transactions)], `from ${cases[0]}`);
  }
}

test("elements go to the threads that chapter 3's census finds", () => {
  const lines = simulated("tests/web/oracles/elements.cu").output([128, 64]);
  assert.equal(lines.length, 129 * 64 * 3);
  for (const line of lines) {
    const [n, threads, rounding, ...forms] = line.split(" ");
    const { blocks, spare, missed } = shareOutElements(Number(n), Number(threads), rounding);
    const ours = [];
    for (const { block, thread, i, hasElement } of blocks.flat()) ours[i] = `${block},${thread},${Number(hasElement)}`;
    assert.deepEqual({ forms: ours, spare, missed }, {
      forms,
      spare: forms.filter((form) => form.endsWith(",0")).length,
      missed: range(0, n - 1).filter((i) => !forms[i]),
    }, `${n} in blocks of ${threads}, rounded ${rounding}`);
  }
});

test("sectors are those of chapter 9's gather_kernel on the simulator", () => {
  const program = simulated("tangled/09-coalescing/sectors.cu");
  const all = product(range(-2, 32), range(0, 64)).filter(([stride, offset]) => offset + 31 * stride >= 0);
  const traced = wordsByLaunch(program.trace("global", all.flat()), all.length);
  all.forEach((pattern, i) => assert.deepEqual(findSectors(...pattern).floats, traced[i], `${pattern}`));
  const alone = all.filter(([stride, offset]) => stride < 0 ? offset > 56 : offset < (stride <= 8 ? 9 : 2));
  checkCounts(program, "global", (pattern) => findSectors(...pattern).sectors.length, alone, all);
});

test("banks' queues and wavefronts are the simulator's", () => {
  const program = simulated("tests/web/oracles/banks.cu");
  const all = product(range(0, 65), range(1, 32));
  const traced = wordsByLaunch(program.trace("shared", all.flat()), all.length);
  all.forEach((pattern, i) => {
    const words = [];
    queueAtBanks(...pattern).queues.forEach((queue, bank) => queue.forEach(({ word, lanes }) => {
      assert.equal(bank, word % 32);
      for (const lane of lanes) words[lane] = word;
    }));
    assert.deepEqual(words, traced[i], `${pattern}`);
  });
  const alone = [...product(range(0, 65), [1]), ...product([0, 1, 2, 4, 12, 16, 32, 33], [2, 3, 5, 8, 31, 32])];
  checkCounts(program, "shared", (pattern) => queueAtBanks(...pattern).wavefronts, alone, all);
});

test("occupancy is that of the runtime's API and of NVIDIA's calculator", () => {
  const program = simulated("tests/web/oracles/occupancy.cu", borrowHeader("cuda_occupancy.h"));
  const cases = [
    ...product(range(1, 1024), range(1, 255), [0]),
    ...product(range(32, 1024, 32), [1, 32, 33, 72, 255], range(0, 227 * 1024, 1024)),
    ...product([1, 100], [16], range(0, 227 * 1024, 61)),
  ];
  const lines = program.output([], cases.map((kernel) => kernel.join(" ")).join("\n"));
  assert.equal(lines.length, cases.length);
  cases.forEach((kernel, i) => {
    const { blocks, limits } = fitBlocks(...kernel);
    const [slots, warps, registers, shared] = Object.values(limits).map(({ room }) => room);
    const ours = [Math.min(slots, warps, shared), blocks, slots, warps, registers, shared];
    assert.equal(ours.join(" "), lines[i], `threads, registers and bytes: ${kernel}`);
  });
});

test("occupancy is what the runtime said on an H100", () => {
  const card = Object.fromEntries(readTable("figures/data/h100/occupancy-card.tsv").map((row) => [row.property, Number(row.value)]));
  const { blockSlots, warpSlots, registers, sharedBytes } = load("sums/occupancy.js", "H100_SM");
  assert.deepEqual([blockSlots, warpSlots, registers, sharedBytes],
    [card.block_slots, card.warp_slots, card.registers, card.shared_kib * 1024]);

  const answers = readTable("figures/data/h100/occupancy-limits.tsv").filter((row) => row.runtime_warps);
  // The rows for threads and shared memory are copy_kernel's, as is the first for registers.
  const copyRegisters = Number(answers.find((row) => row.limit === "registers").amount);
  assert.deepEqual(new Set(answers.map((row) => row.limit)), new Set(["threads", "shared_kib", "registers"]));
  for (const { limit, amount, runtime_warps: warps } of answers) {
    const kernel = { threads: 128, registers: copyRegisters, shared_kib: 0, [limit]: Number(amount) };
    assert.equal(fitBlocks(kernel.threads, kernel.registers, kernel.shared_kib * 1024).warps, Number(warps), `${limit} ${amount}`);
  }
});

test("numbers are read as people type them, or refused with the cause", () => {
  const Words = load("words.js", "Words");
  const whole = { min: -2, max: 1024 };
  for (const typed of ["1024", " 1024 ", "1,024", "1 024", "1\u202f024", "+1024", "01024", "1024.0", "１０２４", "１，０２４"]) {
    assert.equal(Words.read(typed, whole), 1024, typed);
  }
  for (const typed of ["-1", "−1", "–1", "－１"]) assert.equal(Words.read(typed, whole), -1, typed);
  assert.equal(Words.read("-0", whole), 0);
  for (const [cause, ...samples] of [
    [/empty/, "", "  "], [/too large/, "1025", "9".repeat(400)], [/too small/, "-3"], [/fraction/, "2.5"],
    [/not a plain number/, "abc", "-", ".", "1e2", "0x10", "12px", "NaN", "Infinity", "1,5", "3 4", "2⁵", "<b>1</b>"],
  ]) {
    for (const typed of samples) assert.match(Words.read(typed, whole), cause, typed);
  }
  assert.equal(Words.read("4.125", { ...whole, fractions: true }), 4.125);
  assert.match(Words.read("4,5", { ...whole, fractions: true }), /point, not a comma/);
});
