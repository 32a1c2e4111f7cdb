// Keys and gamepads: what crates/base/src/platform/web/{keys,pads}.rs import, and corrections to gl.js.
/* exported inputImports, adjustKeys */

/**
 * The keys that gl.js numbers wrongly or not at all. miniquad takes the backquote's own number
 * for the apostrophe, so it goes as F24.
 * @type {Record<string, number | undefined>}
 */
const KEY_NUMBERS = { Quote: 39, Slash: 47, Backquote: 313, MetaLeft: 343, MetaRight: 347 };

/** The keys that scroll the page around the game. They go by name, as the number pad has them too. */
const SCROLLING_KEYS = /^(PageUp|PageDown|Home|End|Arrow(Up|Down|Left|Right))$/;

/** Call it once `main` has run, which is when gl.js sets its handlers. */
function adjustKeys() {
  const numberOf = into_sapp_keycode;
  into_sapp_keycode = (code) => KEY_NUMBERS[code] ?? numberOf(code);

  const keyDown = canvas.onkeydown;
  if (!keyDown) return; // A run with no window.
  canvas.onkeydown = (event) => {
    if (SCROLLING_KEYS.test(event.key)) event.preventDefault();
    // For these two gl.js would type ' and /, whatever the layout and Shift say.
    if (event.code !== "Quote" && event.code !== "Slash") return keyDown.call(canvas, event);
    const modifiers = Number(event.shiftKey) + 2 * Number(event.ctrlKey) + 4 * Number(event.altKey);
    wasm_exports.key_down(KEY_NUMBERS[event.code], modifiers, event.repeat);
  };
  canvas.onkeypress = (event) => {
    // Ctrl with Alt is AltGr, which does type.
    if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
    event.preventDefault(); // Or ' and / would open Firefox's Quick Find.
    wasm_exports.key_press(event.charCode);
  };
}

let padsForbidden = false;

/** @param {number} index */
function findPad(index) {
  if (padsForbidden) return undefined;
  try {
    return navigator.getGamepads()[index];
  } catch {
    // By the embedding page's permissions policy, or because this page is not on HTTPS.
    padsForbidden = true;
    return undefined;
  }
}

/**
 * A pad in the standard mapping: 17 buttons, the sticks' four axes, and the two triggers.
 * @typedef {{ pressed: boolean[], sticks: number[], triggers: number[] }} PadState
 */

/** @type {(pad: Gamepad) => PadState} */
const readStandard = (pad) => ({
  pressed: pad.buttons.slice(0, 17).map((button) => button.pressed),
  sticks: pad.axes.slice(0, 4),
  triggers: [6, 7].map((at) => pad.buttons[at]?.value || Number(pad.buttons[at]?.pressed ?? 0)),
});

/**
 * The axes of unmapped pads that have been seen at rest. A trigger, a throttle or an unwired
 * axis can sit at one end for good, and a trigger can read half way until it is first pulled.
 * @type {Set<string>}
 */
const restedAxes = new Set();

/**
 * A pad that the browser does not know, in the system's own order. Two are common: Linux's for
 * Xbox and PlayStation pads, which has eight axes, and that of plain USB pads.
 * @param {Gamepad} pad
 * @returns {PadState}
 */
function readUnmapped(pad) {
  /** @type {(at: number, rest?: number) => number} */
  const axis = (at, rest = 0) => {
    const key = `${pad.index} ${pad.id} ${at} ${rest}`;
    if (Math.abs(pad.axes[at] - rest) < 0.3) restedAxes.add(key);
    return restedAxes.has(key) ? pad.axes[at] : rest;
  };
  /** @type {(order: number[]) => boolean[]} */
  const buttons = (order) => order.map((at) => pad.buttons[at]?.pressed ?? false);
  /** @type {(x: number, y: number) => boolean[]} */
  const dpad = (x, y) => [y < -0.5, y > 0.5, x < -0.5, x > 0.5];
  const left = [pad.axes[0], pad.axes[1]];

  if (pad.axes.length === 8) {
    const isSony = pad.buttons.length === 13;
    const pressed = buttons(isSony ? [0, 1, 3, 2, 4, 5, 6, 7, 8, 9, 11, 12] : [0, 1, 2, 3, 4, 5, -1, -1, 6, 7, 9, 10]);
    const triggers = [2, 5].map((at) => (axis(at, -1) + 1) / 2);
    return { pressed: [...pressed, ...dpad(axis(6), axis(7))], sticks: [...left, axis(3), axis(4)], triggers };
  }

  const pressed = buttons([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]);
  const triggers = [Number(pressed[6]), Number(pressed[7])];
  if (pad.axes.length === 10) {
    // The d-pad is one axis: from -1 for up, clockwise in eighths to 1, and beyond that at rest.
    const eighths = (pad.axes[9] + 1) * 3.5;
    const isPressed = eighths < 7.1 && Math.abs(eighths - Math.round(eighths)) < 0.1;
    const angle = (eighths * Math.PI) / 4;
    const ways = isPressed ? dpad(Math.sin(angle), -Math.cos(angle)) : [];
    return { pressed: [...pressed, ...ways], sticks: [...left, axis(2), axis(5)], triggers };
  }
  const { length } = pad.axes;
  const ways = length >= 6 ? dpad(axis(length - 2), axis(length - 1)) : [];
  return { pressed: [...pressed, ...ways], sticks: [...left, axis(2), axis(3)], triggers };
}

/** @type {Record<string, (...numbers: number[]) => number | void>} */
const inputImports = {
  tickquad_is_touch_screen: () => Number(matchMedia("(pointer: coarse)").matches),

  tickquad_pad(index, pointer) {
    const pad = findPad(index);
    if (!pad?.connected) return;
    const { pressed, sticks, triggers } = pad.mapping === "standard" ? readStandard(pad) : readUnmapped(pad);
    const buttons = pressed.reduce((bits, isDown, bit) => bits | (Number(isDown) << bit), 0);
    // A press may be the first input, and it raises no event.
    if (buttons) updateSound();
    const out = new DataView(wasm_memory.buffer, pointer >>> 0);
    out.setUint32(0, buttons, true);
    const values = [sticks[0], sticks[1], sticks[2], sticks[3], ...triggers];
    values.forEach((value, at) => out.setFloat32(4 + 4 * at, value || 0, true));
    out.setUint8(28, 1); // it is present
  },

  tickquad_rumble(index, strength, duration) {
    const effect = { duration, strongMagnitude: strength, weakMagnitude: strength };
    // Not every browser or pad has it, and a hidden page is refused.
    findPad(index)?.vibrationActuator?.playEffect?.("dual-rumble", effect).catch(() => {});
  },
};
