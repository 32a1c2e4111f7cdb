// Hands a player the replay of their run: from F10, or from a button with the id "save-replay".
// `?playtest` adds such a button to a page that has none.

function downloadReplay() {
  session.recording = failure?.replay;
  wasm_exports?.tickquad_record?.();
  if (!session.recording) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([session.recording]));
  link.download = "play.replay";
  link.click();
  // The game hears keys only on the canvas.
  canvas.focus({ preventScroll: true });
}

document.addEventListener("keydown", (event) => {
  if (event.code === "F10" && !event.repeat) downloadReplay();
});

document.addEventListener("DOMContentLoaded", () => {
  let button = document.getElementById("save-replay");
  if (!button && new URLSearchParams(location.search).has("playtest")) {
    button = document.body.appendChild(document.createElement("button"));
    button.textContent = "Save replay";
    button.style.cssText = "position: fixed; top: 0.5rem; left: 0.5rem; padding: 0.5rem; opacity: 0.8";
  }
  button?.addEventListener("click", downloadReplay);
});
