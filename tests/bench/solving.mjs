// How often Limber solves each suite, and how fast beside its peers, against the goals.
//   node solving.mjs [--seed 1] [--seeds 3] [--count 5000]
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { makeSuites } from './cases.mjs';
import { REACH_TOLERANCE, judgeSuite } from './judge.mjs';
import { timeLimbs } from './limbs.mjs';
import { prepare } from './peers/limber.mjs';
import { heading, report, short } from './report.mjs';
import { solveTrees } from './trees.mjs';

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    seeds: { type: 'string', default: '3' },
    count: { type: 'string', default: '5000' },
  },
});
const count = Number(options.count);
const seedsFrom = (/** @type {number} */ length) => Array.from({ length }, (_, i) => Number(options.seed) + i);
const ALWAYS_SOLVED = ['limb', 'chain10', 'chain50', 'collinear', 'far'];
const RIVALS = [
  { peer: 'babylon', suites: 'limb', least: 7 },
  { peer: 'ikts', suites: 'chain10,chain50,far', least: 5 },
  { peer: 'closed-chain', suites: 'arm7,leg-hinge,planar6', least: 25 },
  { peer: 'closed-chain', suites: 'body', least: 100 },
];

/** @param {import('./cases.mjs').Suite} suite */
function score(suite) {
  const solve = prepare(suite);
  return judgeSuite(
    suite,
    suite.cases.map(({ goals }) => Float64Array.from(solve({ goals }))),
  );
}

heading('Speed beside the best peer, by median', `each solver stops within ${REACH_TOLERANCE} of the chain's length`);
for (const { peer, suites, least } of RIVALS) {
  const args = [
    '--json',
    '--seed',
    options.seed,
    '--count',
    '300',
    '--timed',
    '300',
    '--rounds',
    '3',
    '--suites',
    suites,
    '--peers',
    `limber,${peer}`,
  ];
  const lines = execFileSync(process.execPath, [fileURLToPath(new URL('run.mjs', import.meta.url)), ...args], {
    encoding: 'utf8',
  });
  const rows = lines
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const suite of suites.split(',')) {
    const [ours, theirs] = ['limber', peer].map((name) => rows.find((row) => row.suite === suite && row.peer === name));
    const times = [ours, theirs].map(
      (row) => `${row.peer} ${short(row.medianUs)} us, 99th percentile ${short(row.p99Us)}`,
    );
    report(suite, theirs.medianUs / ours.medianUs, 'x', { least }, times.join('; '));
  }
}

const [free, limited] = timeLimbs(Number(options.seed));
const notes = `${short(limited.medianUs)} us, mean ${short(limited.meanUs)}, against ${short(free.medianUs)} us; ${short(limited.solved)}% solved`;
report('a limited leg with a pole, beside limb', limited.medianUs / free.medianUs, 'x', { most: 1.5 }, notes);

heading(`Solved, on the worst of ${options.seeds} seeds of ${count} cases`);
/** @type {Record<string, {solved: number, violated: number, nan: number}[]>} */
const scores = {};
for (const seed of seedsFrom(Number(options.seeds))) {
  for (const suite of makeSuites(seed, count)) if (!suite.warmStart) (scores[suite.name] ??= []).push(score(suite));
  const trees = solveTrees(seed, count);
  (scores['random trees'] ??= []).push({ ...trees, solved: (100 * trees.solved) / count });
}
for (const [name, seeds] of Object.entries(scores)) {
  report(name, Math.min(...seeds.map(({ solved }) => solved)), '%', {
    least: ALWAYS_SOLVED.includes(name) ? 100 : 99.9,
  });
}
const faulty = Object.values(scores)
  .flat()
  .filter(({ violated, nan }) => violated > 0 || nan > 0);
report('runs with a broken limit or a NaN', faulty.length, '', { most: 0 });

heading('Dragging, over 20 seeds');
const drags = seedsFrom(20)
  .flatMap((seed) => makeSuites(seed, 0).filter(({ warmStart }) => warmStart))
  .map(score);
report('largest turn of a joint in a step', Math.max(...drags.map(({ jump }) => jump)), ' degrees', { most: 10 });
report('steps missed', 100 - drags.reduce((sum, { solved }) => sum + solved, 0) / drags.length, '%', { most: 0.5 });
