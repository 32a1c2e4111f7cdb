// The functions that crates/base/src/platform/web/ imports.
/* exported tickquadImports */

/** What passes between the loader, the reload script and the game. */
const session = {
  /** This frame's `requestAnimationFrame` timestamp. */
  frameTime: performance.now(),
  /** @type {string[]} */
  flags: [],
  /** @type {Bytes | undefined} The file that `?replay=` names. */
  replay: undefined,
  /** @type {Bytes | undefined} The replay that a player has asked for. */
  recording: undefined,
  /** @type {Promise<unknown> | undefined} What `cargo web` has to fetch before the game starts. */
  prepared: undefined,
};

/** @type {(pointer: number, length: number) => Bytes} */
const readBytes = (pointer, length) => new Uint8Array(wasm_memory.buffer, pointer >>> 0, length).slice();

/** @type {(pointer: number, length: number) => string} */
const readText = (pointer, length) =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(readBytes(pointer, length));

/** @type {Uint8Array} */
let staged = new Uint8Array();

/**
 * Puts a result aside for `tickquad_take`, so that Rust can make room for it first.
 * @param {string | Bytes | undefined} result
 * @returns {number} its length in bytes, or -1 for none
 */
function stage(result) {
  if (result === undefined) return -1;
  staged = typeof result === "string" ? new TextEncoder().encode(result) : result;
  return staged.length;
}

/**
 * @param {() => number} use
 * @returns {number} its answer, or -2 if storage is blocked, or -3 if it is full
 */
function withStorage(use) {
  try {
    return use();
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError" ? -3 : -2;
  }
}

/** @type {Map<string, { text: string | null, changes: number }>} */
const lastStored = new Map();

/**
 * Lets the game read only the saves that changed. A `storage` event would miss those made while
 * the page was in the back-forward cache.
 * @param {string} key
 */
function timesChanged(key) {
  const text = localStorage.getItem(key);
  const last = lastStored.get(key) ?? { text, changes: 0 };
  const changes = last.changes + Number(text !== last.text);
  lastStored.set(key, { text, changes });
  return changes;
}

// The last chance for a save that could not be written before.
window.addEventListener("pagehide", () => {
  if (!failure) wasm_exports?.tickquad_leave?.();
});

/** @type {Record<string, (...numbers: number[]) => number | void>} */
const tickquadImports = {
  tickquad_copies_window() {}, // The loader looks for it among the game's imports.
  tickquad_take(pointer) {
    new Uint8Array(wasm_memory.buffer).set(staged, pointer >>> 0);
    staged = new Uint8Array();
  },

  tickquad_frame_time: () => session.frameTime,
  tickquad_clock: () => performance.now(),
  tickquad_seed: () => crypto.getRandomValues(new Uint32Array(1))[0],
  tickquad_args: () => stage(session.flags.length > 0 ? session.flags.join("\n") : undefined),
  tickquad_fold: (pointer, length) => stage(readText(pointer, length).normalize().toLowerCase()),
  tickquad_replay: () => stage(session.replay),
  tickquad_give_recording(pointer, length) {
    session.recording = readBytes(pointer, length);
  },

  tickquad_ready() {
    loadingBar.hidden = true;
  },
  tickquad_print(pointer, length) {
    loadingBar.hidden = true;
    console.log(readText(pointer, length));
  },
  tickquad_warn: (pointer, length) => console.warn(readText(pointer, length)),
  tickquad_fail(pointer, length, replay, replayLength) {
    fail(readText(pointer, length), replayLength > 0 ? readBytes(replay, replayLength) : undefined);
  },

  tickquad_storage_list: (pointer, length) =>
    withStorage(() => {
      const prefix = readText(pointer, length);
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      return stage(keys.map((key) => `${timesChanged(key)} ${key.slice(prefix.length)}`).join("\n"));
    }),
  tickquad_storage_read: (key, length) => withStorage(() => stage(localStorage.getItem(readText(key, length)) ?? undefined)),
  // WebKit keeps what a frame from another site stores only until the browser closes.
  tickquad_storage_forgets() {
    const framed = Array.from(location.ancestorOrigins ?? []).some((origin) => origin !== location.origin);
    return Number(framed && navigator.vendor.startsWith("Apple"));
  },
  tickquad_storage_write: (key, keyLength, value, valueLength) =>
    withStorage(() => {
      if (value === 0) localStorage.removeItem(readText(key, keyLength));
      else localStorage.setItem(readText(key, keyLength), readText(value, valueLength));
      return 0;
    }),

  tickquad_is_fullscreen: () => (document.fullscreenElement ? 1 : 0),
  tickquad_set_fullscreen(wanted) {
    if (!document.fullscreenEnabled || Boolean(wanted) === Boolean(document.fullscreenElement)) return;
    // The whole page, so that a message still shows.
    const change = wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    change.catch(() => {});
  },
};
