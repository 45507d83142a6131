// What the host has described, kept up to date from its updates.

const LISTS = /** @type {const} */ ([
  "things",
  "highlights",
  "fleeting",
  "clips",
  "marks",
  "controls",
]);

/** @returns {Values & Lists} */
export function nothingShown() {
  return {
    seen: 0,
    size: [1, 1],
    title: "Tilewright",
    ground: "#081316",
    editing: null,
    areas: {},
    depth: 0,
    playing: false,
    turn: null,
    here: "",
    mostLetters: 0,
    settings: { animation_speed: 1, reduced_motion: false },
    camera: null,
    music: null,
    vertexShader: "",
    shaders: [],
    uniforms: [],
    textures: [],
    things: [],
    highlights: [],
    fleeting: [],
    clips: [],
    marks: [],
    controls: [],
  };
}

/**
 * A row that did not change stays the same object.
 * @param {Values & Lists} shown
 * @param {Update} update
 * @returns {Values & Lists}
 */
export function updated(shown, update) {
  const lists = LISTS.map((name) => [name, patched(shown[name], update[name])]);
  return { ...shown, ...update, ...Object.fromEntries(lists) };
}

/**
 * @param {unknown[][]} old
 * @param {Patch<unknown[]> | undefined} patch
 */
function patched(old, patch) {
  const rows = patch?.flatMap((step) =>
    Array.isArray(step) ? [step] : old.slice(step.from, step.from + step.count),
  );
  return rows ?? old;
}

/**
 * @param {Rect} rect
 * @param {Point} point
 */
export function holds([left, top, width, height], [x, y]) {
  return left <= x && x < left + width && top <= y && y < top + height;
}
