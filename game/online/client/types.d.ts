// What crosses the socket. game/online/frames.py writes the updates, and inputs.py reads the inputs.

type Point = [x: number, y: number];
/** In CSS pixels, from the top left. */
type Rect = [x: number, y: number, width: number, height: number];
/** `#rrggbb` or `#rrggbbaa`. */
type Colour = string;
type Face = "regular" | "bold" | "display";

/** How to make a list from the last one: new rows, and runs of old ones. */
type Patch<Row> = (Row | { from: number; count: number })[];

// The board, in squares from the camera's origin, with y up.

type Caption = [text: string, face: Face, pixels: number, ink: Colour, fill: Colour];
type Placing = [z: number, x: number, y: number, width: number, height: number, angle: number];
/** A height of 0 keeps the picture's shape. */
type Sprite = ["sprite", ...Placing, tint: Colour, picture: string];
/** Its width is the squares to each of its pixels. */
type Label = ["label", ...Placing, tint: Colour, caption: Caption];
type Polygon = ["polygon", z: number, corners: number[], edge: Colour, middle: Colour];
type Item = Sprite | Label;
type Thing = Item | Polygon;

type Pose = [x: number, y: number, angle: number, scale: number, opacity: number, picture: string];
type Clip = [items: Item[], poses: Pose[], seconds: number, elapsed: number];
type Start = [row: number, x: number, y: number, width: number, height: number, alpha: number];

interface Camera {
  viewport: Rect;
  origin: string;
  x: number;
  y: number;
  /** Pixels to a square, and the least and most that it may be. */
  zoom: number;
  limits: [number, number];
}

// The interface. A mark is `within` the part of it that shows, or the key of an area that a finger
// can scroll, or null where all of it shows.

type At = [rect: Rect, within: Rect | string | null];
type Mark =
  | ["box", ...At, fill: Colour, radius: number, border: Colour, line: number]
  | ["words", ...At, text: string, face: Face, pixels: number, ink: Colour]
  | ["art", ...At, picture: string, tint: Colour, radius: number, angle: number]
  | ["stroke", ...At, points: number[], colour: Colour, width: number];

/** `rect` is null while it is scrolled out of sight, and `reason` is why it cannot be pressed. */
type Control = [
  key: string,
  kind: "button" | "slider" | "field" | "area",
  name: string,
  rect: Rect | null,
  reason: string,
  text: string,
];

/** It scrolls from an `offset` of 0 to its `overflow`, `within` these others, outermost first. */
type Area = { rect: Rect; offset: number; overflow: number; within: string[] };

/** Two pieces of one `suite`, unless that is empty, are crossfaded in step. */
type Music = { address: string; volume: number; repeats: boolean; suite: string };

/** Each stands until it is sent again. */
interface Values {
  /** The number of the last input that the picture answers. */
  seen: number;
  size: Point;
  title: string;
  /** What shows where there is no backdrop. */
  ground: Colour;
  /** The key of the field that is being typed in. */
  editing: string | null;
  areas: Record<string, Area>;
  /** How many dialogs and pages Back could close. */
  depth: number;
  /** Whether it shows a game that is not over. */
  playing: boolean;
  /** Null unless it has a seat in a game with people elsewhere. */
  turn: "yours" | "theirs" | null;
  /** In words, the square or the control that has the focus. */
  here: string;
  /** The most that a field may hold, since the host refuses a longer message. */
  mostLetters: number;
  settings: { animation_speed: number; reduced_motion: boolean };
  camera: Camera | null;
  music: Music | null;
  vertexShader: string;
  // One entry for each backdrop. A texture is rows of grey levels in Base64, bottom row first.
  shaders: string[];
  uniforms: Record<string, number | boolean | (number | number[])[]>[];
  textures: Record<string, string[]>[];
}

interface Lists {
  things: Thing[];
  highlights: Thing[];
  fleeting: Thing[];
  clips: Clip[];
  marks: Mark[];
  controls: Control[];
}

type Update = Partial<Values> & { [Name in keyof Lists]?: Patch<Lists[Name][number]> } & {
  slides?: { done: number; starts: Start[] };
  fonts?: Record<Face, string>;
  /** The volume of each. */
  sounds?: Record<string, number>;
  /** Lines for a screen reader. */
  news?: string[];
  copy?: string;
  fullScreen?: boolean;
};

/** What was under `start` goes to `end`, and grows by `factor`. */
type Slide = { type: "slide"; start: Point; end: Point; factor: number };

/** The page, as a `Connection` knows it. */
interface Listener {
  hello(): Input;
  updated(update: Update): void;
  lost(why: string, shutOut: boolean): void;
}

/** `full` is null where the browser has no full screen. */
type Room = { size: Point; fingers: boolean; full: boolean | null };

type Input =
  | ({ type: "hello"; page: string; settings: unknown } & Room)
  | ({ type: "size" } & Room)
  | { type: "idle" | "blur" | "back" }
  | { type: "copied"; done: boolean }
  | { type: "mouse"; does: "move" | "down" | "right" | "up"; at: Point }
  | { type: "wheel"; at: Point; notches: number; control: boolean }
  | { type: "key"; name: string; down: boolean; shift: boolean; control: boolean; text: string }
  | { type: "pad"; name: string; at?: Point }
  | { type: "tap"; at: Point; again: boolean }
  | { type: "hold"; at: Point }
  | { type: "scroll"; area: string; to: number }
  | Slide
  | { type: "press"; key: string }
  | { type: "steer"; action: string }
  | { type: "type"; key: string; text: string; next: "stay" | "leave" | "submit" };
