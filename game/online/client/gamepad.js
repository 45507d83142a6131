// A gamepad in the browser's standard layout.

/** @typedef {import("./connection.js").Connection} Connection */

const POLL_MS = 40;
/** By their numbers. The triggers are read as amounts. */
const BUTTONS = "a b x y leftshoulder rightshoulder - - back start leftstick rightstick".split(" ");

/** @param {Connection} host */
export function listenToGamepads(host) {
  /** @type {Map<string, string>} */
  const told = new Map();
  /**
   * @param {string} name
   * @param {unknown} state
   * @param {string} atRest
   */
  const changed = (name, state, atRest) => {
    const before = told.get(name) ?? atRest;
    told.set(name, `${state}`);
    return before !== `${state}`;
  };
  const poll = () => {
    const pad = navigator.getGamepads().find((each) => each?.mapping === "standard");
    /** @param {number} n */
    const pressed = (n) => pad?.buttons[n]?.value ?? 0;
    const [x = 0, y = 0, panX = 0, panY = 0] = pad?.axes ?? [];
    for (const [n, name] of BUTTONS.entries()) {
      const down = name !== "-" && pressed(n) > 0.5;
      if (changed(`button ${n}`, down, "false") && down) {
        host.press({ type: "pad", name }, performance.now());
      }
    }
    const axes = {
      dpad: [pressed(15) - pressed(14), pressed(12) - pressed(13)],
      leftstick: [x, -y],
      rightstick: [panX, -panY],
      lefttrigger: [pressed(6), 0],
      righttrigger: [pressed(7), 0],
    };
    for (const [name, exact] of Object.entries(axes)) {
      const at = /** @type {Point} */ (exact.map((part) => Math.round(part * 5) / 5));
      if (changed(name, at, "0,0")) host.send({ type: "pad", name, at });
    }
  };
  addEventListener("gamepadconnected", () => setInterval(poll, POLL_MS), { once: true });
}
