// The clipboard: what crates/base/src/platform/web/clipboard.rs imports. A frame on a jam's site is
// seldom allowed to use it, and then the player gets a box to copy from or to paste into.
/* exported clipboardImports */

/** @type {string | undefined} What has been pasted since the game last looked. */
let pastedText;

const clipboardDialog = document.createElement("dialog");
const clipboardBox = document.createElement("textarea");

/**
 * @param {string} advice
 * @param {string} text to copy, or nothing for a box to paste into
 */
function showClipboardBox(advice, text) {
  const close = document.createElement("button");
  close.textContent = "OK";
  close.onclick = () => {
    if (!text && clipboardBox.value) pastedText = clipboardBox.value;
    clipboardDialog.close();
  };
  Object.assign(clipboardBox, { value: text, readOnly: Boolean(text), rows: 4, ariaLabel: advice });
  clipboardBox.style.cssText = "display: block; width: min(24rem, 70vw); margin: 0.5rem 0; font-size: 16px";
  clipboardDialog.style.font = "16px sans-serif";
  clipboardDialog.replaceChildren(advice, clipboardBox, close);
  document.body.append(clipboardDialog);
  if (!clipboardDialog.open) clipboardDialog.showModal();
  clipboardBox.select();
}

clipboardDialog.addEventListener("close", () => canvas.focus({ preventScroll: true }));
// The key that opened the box comes up in it, and would stay held in the game.
clipboardDialog.addEventListener("keyup", (event) => canvas.onkeyup?.call(canvas, event));

// Ctrl+V needs no permission. gl.js would keep this event from the page's own fields.
window.addEventListener(
  "paste",
  (event) => {
    const { target } = event;
    const isField = target instanceof HTMLElement && target.matches("input, textarea, [contenteditable]");
    if (isField && target !== clipboardBox) return event.stopImmediatePropagation();
    pastedText = event.clipboardData?.getData("text/plain");
    clipboardDialog.close();
  },
  { capture: true },
);

/**
 * The older way to copy, which a frame may use without the site's permission.
 * @param {string} text
 */
function copyByCommand(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const hasCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return hasCopied;
}

/** @type {Record<string, (...numbers: number[]) => number | void>} */
const clipboardImports = {
  tickquad_copy(pointer, length) {
    const text = readText(pointer, length);
    if (copyByCommand(text)) return;
    (async () => navigator.clipboard.writeText(text))().catch(() => showClipboardBox("Copy this:", text));
  },
  tickquad_ask_paste() {
    (async () => (pastedText = await navigator.clipboard.readText()))().catch(() => showClipboardBox("Paste here:", ""));
  },
  tickquad_pasted() {
    const text = pastedText;
    pastedText = undefined;
    return stage(text);
  },
};
