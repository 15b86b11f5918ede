// Warns of keys that a call does not know. They cannot be errors, as released programs may pass them.

const given = new Set<string>();
const MOST_WARNINGS = 100;

/** Says each thing once, however many calls it is true of. */
export function warnOnce(message: string): void {
  if (given.has(message) || given.size >= MOST_WARNINGS) return;
  given.add(message);
  console.warn(`Limber: ${message}`);
}

/** What other libraries, or other calls of this one, name the same thing. */
const SYNONYMS = [
  ['position', 'translation', 'target'],
  ['quaternion', 'rotation', 'orientation'],
  ['pole', 'poleTarget'],
  ['effector', 'end', 'chainEnd'],
  ['root', 'chainStart'],
  ['solver', 'mode'],
];

/** A word's letters, and its pairs of letters. */
const piecesOf = (word: string): string[] =>
  [...word.toLowerCase()].flatMap((letter, i, all) => [letter, all[i - 1] + letter]);

/** Dice's coefficient, from 0 to 1. */
function likeness(a: string, b: string): number {
  const [first, second] = [new Set(piecesOf(a)), new Set(piecesOf(b))];
  return (2 * [...first].filter((piece) => second.has(piece)).length) / (first.size + second.size);
}

/** Calls on every frame may repeat a mistake, and must not work its message out again. */
const seen = new Set<string>();

export function warnOfKey(what: string, key: string, known: readonly string[], mayHaveOthers: boolean): void {
  if (seen.has(key + known[0]) || seen.size >= MOST_WARNINGS) return;
  seen.add(key + known[0]);
  const synonyms = SYNONYMS.find((words) => words.includes(key));
  const [nearest] = [...known].sort((a, b) => likeness(key, b) - likeness(key, a));
  const meant = synonyms?.find((word) => known.includes(word)) ?? (likeness(key, nearest) > 0.55 && nearest);
  const advice = meant ? `Did you mean "${meant}"?` : `The keys are ${known.join(', ')}.`;
  if (meant || !mayHaveOthers) warnOnce(`the key "${key}" of ${what} is ignored. ${advice}`);
}
