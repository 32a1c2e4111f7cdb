// Downloads and starts the game. gl.js's own `load` shows no progress and only logs a failure.

/** How long a download may stand still before the page says so, in milliseconds. */
const PATIENCE = 10000;

/** Off for a game with passes or layers: see `copies_window` in crates/base/src/platform/. */
let antialias = true;

/** @param {unknown} error */
const describe = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} url
 * @param {(received: number) => void} [onProgress]
 * @returns {Promise<Bytes>}
 */
async function download(url, onProgress) {
  let stalled = setTimeout(showStall, PATIENCE);
  try {
    const response = await fetch(url, { mode: "same-origin" });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    let received = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      clearTimeout(stalled);
      stalled = setTimeout(showStall, PATIENCE);
      showFailure();
      chunks.push(part.value);
      onProgress?.((received += part.value.length));
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
  } catch (cause) {
    throw new Error(`Could not download ${url}: ${describe(cause)}.\nReload the page to try again.`, { cause });
  } finally {
    clearTimeout(stalled);
  }
}

/** The download goes on meanwhile: the connection may only be slow. */
function showStall() {
  if (failure) return;
  const retry = document.createElement("button");
  retry.textContent = "Try again";
  retry.onclick = () => location.reload();
  messageBox.replaceChildren("The download is stuck. Check your connection.\n\n", retry);
  messageBox.hidden = false;
}

/** Turns `?seed=7&monkey` into the game's flags, and fetches the replay if it names one. */
async function readQuery() {
  const query = new URLSearchParams(location.search);
  for (const key of ["seed", "ticks", "replay", "run"]) {
    const value = query.get(key);
    // A line break would start a flag of its own.
    if (value !== null) session.flags.push(`--${key}`, value.replaceAll("\n", " "));
  }
  for (const key of ["headless", "monkey"]) if (query.has(key)) session.flags.push(`--${key}`);

  const replay = query.get("replay");
  if (replay === null) return;
  if (new URL(replay, location.href).origin !== location.origin) {
    throw new Error("A replay has to be on the same site as the game.");
  }
  session.replay = await download(replay);
}

/**
 * Wraps an export so that a trap stops the game with a message, and a stopped game hears nothing.
 * @param {Function} exported
 */
function guard(exported) {
  return (/** @type {unknown[]} */ ...values) => {
    try {
      return failure ? undefined : exported(...values);
    } catch (error) {
      if (!failure) console.warn(error); // For its stack.
      return fail(`The game stopped: ${describe(error)}`);
    }
  };
}

/** Takes over the parts of gl.js that fall short. Its functions are globals, looked up by name. */
function adjustMiniquad() {
  resize = fitCanvas;

  const drawFrame = animation;
  animation = (timestamp) => {
    if (failure) return;
    session.frameTime = timestamp;
    // Moving to a denser monitor, or restyling the page, raises no `resize` event.
    fitCanvas(canvas, wasm_exports.resize);
    drawFrame(timestamp);
  };

  const initWebGl = importObject.env.init_webgl;
  importObject.env.init_webgl = (/** @type {number} */ version) => {
    if (!canvas.getContext(version === 1 ? "webgl" : "webgl2", { antialias })) {
      fail("This game needs WebGL. Turn on graphics acceleration, or try another browser.");
      throw new Error("no WebGL");
    }
    // gl.js stops behind a dialog for each extension that it misses, though we need no depth texture.
    const { alert } = window;
    window.alert = console.warn;
    try {
      initWebGl(version);
    } finally {
      window.alert = alert;
    }
  };
}

async function start() {
  if (location.protocol === "file:") {
    throw new Error("Browsers do not run a game from a folder. Upload it, or run `cargo web`.");
  }
  // Content-Length will not do: hosts compress the file.
  loadingBar.max = build.size;
  const [wasm] = await Promise.all([
    download(build.wasm, (received) => (loadingBar.value = received)),
    readQuery(),
    session.prepared,
  ]);
  if (wasm.length !== build.size) {
    throw new Error(`Could not download ${build.wasm}: it is damaged.\nReload the page to try again.`);
  }

  register_plugins(plugins);
  Object.assign(importObject.env, clipboardImports, inputImports, soundImports, textBoxImports, tickquadImports);
  adjustMiniquad();
  const { instance, module } = await WebAssembly.instantiate(wasm, importObject);
  antialias = WebAssembly.Module.imports(module).every(({ name }) => name !== "tickquad_copies_window");
  wasm_memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  const exports = Object.entries(instance.exports);
  wasm_exports = Object.fromEntries(
    exports.map(([name, value]) => [name, typeof value === "function" ? guard(value) : value]),
  );
  init_plugins(plugins);
  wasm_exports.main();
  adjustKeys();
}

// By then the page's own scripts have added their plugins.
document.addEventListener("DOMContentLoaded", () => start().catch((error) => fail(describe(error))));
