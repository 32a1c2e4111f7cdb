// The box that brings up a phone's keyboard: what crates/base/src/platform/web/keys.rs imports for it.
// It is in plain view at the top, since the keyboard may cover the game's own field, and since an
// iPhone brings up its keyboard only for a box that is touched.
/* exported textBoxImports */

const textBox = document.createElement("input");

/** @type {string | undefined} The text, if it has changed since the game last looked. */
let textBoxNews;
/** The most letters that the field takes. `maxLength` would count an emoji twice. */
let textBoxLimit = 0;

Object.assign(textBox, { enterKeyHint: "done", autocomplete: "off", spellcheck: false, placeholder: "⌨" });
// Below 16 pixels, an iPhone zooms in on it.
textBox.style.cssText = `position: fixed; inset: 0.25rem 0 auto; width: min(20rem, 60vw); margin: auto;
  padding: 0.4rem; font: 18px sans-serif`;

textBox.addEventListener("input", () => {
  const letters = Array.from(textBox.value);
  if (letters.length > textBoxLimit) textBox.value = letters.slice(0, textBoxLimit).join("");
  textBoxNews = textBox.value;
});
textBox.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  textBoxNews = `${textBox.value}\n`;
});

/** @type {Record<string, (...numbers: number[]) => number | void>} */
const textBoxImports = {
  tickquad_show_text_box(pointer, length, most) {
    const text = readText(pointer, length);
    // Setting it anyway would end a word that is being composed.
    if (textBox.value !== text) textBox.value = text;
    textBoxLimit = most >>> 0;
    if (textBox.isConnected) return;
    document.body.append(textBox);
    textBox.focus({ preventScroll: true });
  },
  tickquad_hide_text_box() {
    textBoxNews = undefined;
    if (document.activeElement === textBox) canvas.focus({ preventScroll: true });
    textBox.remove();
  },
  tickquad_text_box() {
    const text = textBoxNews;
    textBoxNews = undefined;
    return stage(text);
  },
};
