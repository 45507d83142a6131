// Trying again, less and less often.

const LONGEST_MS = 5000;

/**
 * The milliseconds to wait before the next try.
 * @param {number} failures How many there were before this one.
 */
export function backOff(failures) {
  return Math.min(LONGEST_MS, 200 * 2 ** failures);
}
