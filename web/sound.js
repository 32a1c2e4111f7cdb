// When sound may play. quad-snd's audio.js does the playing, in games that have sound.
/* exported updateSound, adjustSoundImports */

/** Sound runs while the game does and its tab shows. Browsers refuse until the first input. */
function updateSound() {
  if (typeof audio_context === "undefined") return;
  if (failure || document.hidden) audio_context.suspend().catch(() => {});
  else if (audio_context.state !== "running") audio_context.resume().catch(() => {});
}

/** @param {Record<string, Function>} env the wasm's imports */
function adjustSoundImports(env) {
  const play = env.audio_play_buffer;
  if (!play) return;
  // audio.js asks to start once only, at a touch's start or on Escape too, when browsers refuse.
  env.audio_init = () => (audio_context ??= new AudioContext());
  /** @type {(sound: number, volume: number, looped: number) => number} */
  env.audio_play_buffer = (sound, volume, looped) => {
    // Effects from before the first input would queue up, and then sound all at once.
    const waiting = audio_context?.state !== "running" && !navigator.userActivation?.hasBeenActive;
    return waiting && !looped ? 0 : play(sound, volume, looped);
  };
}

for (const type of ["keydown", "mousedown", "touchend", "visibilitychange"]) {
  document.addEventListener(type, updateSound);
}
