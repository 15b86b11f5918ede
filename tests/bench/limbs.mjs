// Two-bone IK on a leg with limits and a pole, as real rigs have, beside the free limb.
import { between, makeRandom, makeSuites } from './cases.mjs';
import { judgeSuite, median } from './judge.mjs';
import { IDENTITY, fromEuler, worldPositions } from './math.mjs';
import { prepare } from './peers/limber.mjs';

const CASES = 300;
const REPEATS = 200;

/** The steps of walking, climbing and crouching, for a leg that has a three-axis hip and a straight hinged knee. */
function steps(suite, seed) {
  const random = makeRandom(seed, 'steps');
  const cases = Array.from({ length: CASES }, () => {
    const hip = fromEuler([between(random, -75, 20), between(random, -15, 15), between(random, -15, 25)]);
    const witness = [hip, fromEuler([between(random, 0, 120), 0, 0]), IDENTITY];
    return { goals: [{ effector: 2, target: worldPositions(suite.skeleton, witness)[2] }], witness, closest: 0 };
  });
  return { ...suite, cases };
}

/** For the free limb and then the limited one. The two take turns. @param {number} seed */
export function timeLimbs(seed) {
  const suites = Object.fromEntries(makeSuites(seed, CASES).map((suite) => [suite.name, suite]));
  const leg = steps(suites['leg-hinge'], seed);
  const jobs = [
    { suite: suites.limb, solve: prepare(suites.limb), rounds: [] },
    { suite: leg, solve: prepare(leg, { solver: 'twoBone', pole: [0, 0.3, 1] }), rounds: [] },
  ];
  const timeCase = (solve, ikCase) => {
    const start = performance.now();
    for (let i = 0; i < REPEATS; i++) solve(ikCase);
    return (1000 * (performance.now() - start)) / REPEATS;
  };
  for (let round = 0; round < 9; round++)
    for (const { suite, solve, rounds } of jobs) rounds.push(suite.cases.map((ikCase) => timeCase(solve, ikCase)));
  return jobs.map(({ suite, solve, rounds }) => {
    const times = suite.cases.map((_, i) => median(rounds.slice(2).map((round) => round[i])));
    const poses = suite.cases.map((ikCase) => Float64Array.from(solve(ikCase)));
    return { ...judgeSuite(suite, poses), medianUs: median(times), meanUs: times.reduce((a, b) => a + b) / CASES };
  });
}
