// The page around the game: the canvas's size and focus, the loading bar, and messages.
// `cargo web` joins the scripts in this folder into one block, after miniquad's gl.js.
/* exported fail, failure, fitCanvas */

const loadingBar = /** @type {HTMLProgressElement} */ (document.getElementById("loading"));
const messageBox = /** @type {HTMLElement} */ (document.getElementById("message"));

/**
 * What stopped the game. Once it is set, nothing calls into the wasm again.
 * @type {{ message: string, replay?: Bytes } | undefined}
 */
let failure;

/**
 * Stops the game for good and says why. The first reason stands: a panic is followed by a trap.
 * @param {string} message
 * @param {Bytes} [replay] the input that led here
 */
function fail(message, replay) {
  if (failure) return;
  failure = { message, replay };
  console.error(message);
  updateSound();
  document.exitPointerLock();
  loadingBar.hidden = true;
  showFailure();
}

/** Shows why the game stopped, or nothing while it runs. */
function showFailure() {
  messageBox.hidden = !failure;
  messageBox.textContent = failure?.message ?? "";
  if (failure?.replay) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([failure.replay]));
    link.download = "crash.replay";
    link.textContent = "Download crash.replay";
    messageBox.append("\n\n", link, " and send it to the game's author: it repeats what happened.");
  }
}

/**
 * Gives the canvas one pixel for each screen pixel that it covers. gl.js multiplies a size already
 * rounded to CSS pixels, which at 125% leaves the picture to be stretched by a pixel.
 * @param {HTMLCanvasElement} element
 * @param {(width: number, height: number) => void} [onResize]
 */
function fitCanvas(element, onResize) {
  const box = element.getBoundingClientRect();
  const snap = (/** @type {number} */ edge) => Math.round(edge * dpi_scale());
  const width = Math.max(1, snap(box.right) - snap(box.left));
  const height = Math.max(1, snap(box.bottom) - snap(box.top));
  if (element.width === width && element.height === height) return;
  element.width = width;
  element.height = height;
  onResize?.(width, height);
}

// gl.js hears keys on the canvas only, and its touch handlers keep a tap from focusing it.
window.addEventListener("focus", () => {
  if (document.activeElement === document.body) canvas.focus({ preventScroll: true });
});
canvas.addEventListener("pointerdown", (event) => {
  canvas.focus({ preventScroll: true });
  // Or a button released outside the canvas would stay held.
  if (event.isTrusted && !document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
});
// The middle button would start scrolling the page around the game.
canvas.addEventListener("mousedown", (event) => {
  if (event.button === 1) event.preventDefault();
});
canvas.addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("webglcontextlost", () => {
  fail("The browser took the graphics away (WebGL context lost). Reload the page to play again.");
});
