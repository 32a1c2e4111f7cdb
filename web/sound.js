// Plays what the library's crates/sound/src/output/web.rs has decoded, through Web Audio nodes.
/* exported updateSound, soundImports */

/**
 * @typedef {object} Voice
 * @property {ChannelSplitterNode} input
 * @property {GainNode[]} sides its left and right volumes
 * @property {Set<AudioBufferSourceNode>} sources those that have not ended
 * @property {boolean} isStream whether it is given a piece at a time, with the pitch applied
 * @property {boolean} isWhole whether it has been given all its sound
 * @property {number} end the frame at which its pieces run out
 */

/**
 * Made when there is first a sound, and `null` in a browser that cannot.
 * @type {{ context: AudioContext, mix: ChannelMergerNode } | null | undefined}
 */
let speakers;
/** @type {Map<string, AudioBufferSourceOptions>} */
const clips = new Map();
/** @type {Map<number, Voice>} */
const voices = new Map();

/** Sound runs while the game does and its tab shows. Browsers refuse until the first input. */
function updateSound() {
  const context = speakers?.context;
  if (failure || document.hidden) context?.suspend().catch(() => {});
  else if (context?.state !== "running") context?.resume().catch(() => {});
}

function openSpeakers() {
  try {
    // Or an iPhone's silent switch mutes the game, though not a video.
    if ("audioSession" in navigator) Object.assign(Object(navigator.audioSession), { type: "playback" });
    const context = new AudioContext();
    const mix = new ChannelMergerNode(context, { numberOfInputs: 2 });
    const [threshold, ratio] = [-2, 20];
    const limiter = new DynamicsCompressorNode(context, { threshold, ratio, knee: 0, attack: 0, release: 0.2 });
    // A compressor makes all sound louder by 0.6 of what it takes from the loudest. This undoes that.
    const level = new GainNode(context, { gain: 10 ** ((0.6 * threshold * (1 - 1 / ratio)) / 20) });
    mix.connect(limiter).connect(level).connect(context.destination);
    return { context, mix };
  } catch (error) {
    console.warn("This browser gives no sound:", error);
    return null;
  }
}

/** @type {(context: AudioContext, pointer: number, length: number) => AudioBuffer} */
function readFrames(context, pointer, length) {
  const samples = new Float32Array(wasm_memory.buffer, pointer >>> 0, 2 * length);
  const buffer = context.createBuffer(2, length, context.sampleRate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let frame = 0; frame < length; frame++) channel[frame] = samples[2 * frame + side];
  }
  return buffer;
}

/** @type {(id: number, voice: Voice, options: AudioBufferSourceOptions, time: number) => void} */
function addSource(id, voice, options, time) {
  const source = new AudioBufferSourceNode(voice.input.context, options);
  source.connect(voice.input);
  source.onended = () => {
    source.disconnect();
    voice.sources.delete(source);
    dropIfOver(id, voice);
  };
  source.start(time);
  voice.sources.add(source);
}

/** @type {(id: number, voice: Voice) => void} */
function dropIfOver(id, voice) {
  if (!voice.isWhole || voice.sources.size > 0) return;
  for (const side of voice.sides) side.disconnect();
  voices.delete(id);
}

/** @type {Record<string, (...numbers: number[]) => number | void>} */
const soundImports = {
  tickquad_sound_rate() {
    if (speakers === undefined) speakers = openSpeakers();
    return speakers?.context.sampleRate ?? 0;
  },
  tickquad_sound_now: () => speakers?.context.currentTime ?? 0,
  tickquad_sound_is_barred() {
    // Just after the first input the context is still starting, and that input's sound should wait.
    const isStarting = speakers?.context.currentTime === 0 && navigator.userActivation?.isActive;
    return speakers?.context.state === "running" || isStarting ? 0 : 1;
  },

  tickquad_sound_keep(clip, loopFrame, pointer, length) {
    if (!speakers) return;
    const buffer = readFrames(speakers.context, pointer, length);
    const [loop, loopStart] = [loopFrame > 0, loopFrame / buffer.sampleRate];
    clips.set(`${clip} ${Number(loop)}`, { buffer, loop, loopStart, loopEnd: buffer.duration });
  },
  tickquad_sound_forget(clip) {
    for (const loops of [0, 1]) clips.delete(`${clip} ${loops}`);
  },

  tickquad_sound_start(id, ...gains) {
    if (!speakers) return;
    const { context, mix } = speakers;
    const input = new ChannelSplitterNode(context, { numberOfOutputs: 2 });
    const sides = gains.map((gain) => new GainNode(context, { gain }));
    sides.forEach((node, side) => input.connect(node, side).connect(mix, 0, side));
    voices.set(id, { input, sides, sources: new Set(), isStream: false, isWhole: false, end: 0 });
  },
  tickquad_sound_play(id, clip, loops, playbackRate) {
    const voice = voices.get(id);
    if (!voice) return;
    voice.isWhole = true;
    addSource(id, voice, { ...clips.get(`${clip} ${loops}`), playbackRate }, 0);
  },
  tickquad_sound_queue(id, pointer, length, isLast) {
    const voice = voices.get(id);
    if (!voice || !speakers) return;
    const { currentTime, sampleRate } = speakers.context;
    // A piece that began late would overlap the next, so the first leaves the browser some time.
    if (voice.end <= currentTime * sampleRate) voice.end = Math.ceil((currentTime + 0.03) * sampleRate);
    addSource(id, voice, { buffer: readFrames(speakers.context, pointer, length) }, voice.end / sampleRate);
    voice.end += length;
    voice.isStream = true;
    voice.isWhole = isLast === 1;
  },
  tickquad_sound_ahead(id) {
    const voice = voices.get(id);
    if (!voice) return 0;
    const { currentTime, sampleRate } = voice.input.context;
    return Math.max(0, voice.end / sampleRate - currentTime);
  },

  tickquad_sound_adjust(id, left, right, pitch, glide) {
    const voice = voices.get(id);
    if (!voice) return;
    const now = voice.input.context.currentTime;
    [left, right].forEach((gain, side) => voice.sides[side].gain.setTargetAtTime(gain, now, glide));
    if (voice.isStream) return;
    for (const source of voice.sources) source.playbackRate.setTargetAtTime(pitch, now, glide);
  },
  tickquad_sound_stop(id, glide) {
    const voice = voices.get(id);
    if (!voice) return;
    const now = voice.input.context.currentTime;
    for (const side of voice.sides) side.gain.setTargetAtTime(0, now, glide);
    for (const source of voice.sources) source.stop(now + 12 * glide);
    voice.isWhole = true;
    dropIfOver(id, voice);
  },
};

for (const type of ["keydown", "mousedown", "touchend", "visibilitychange"]) {
  document.addEventListener(type, updateSound);
}
// A browser may have stopped the sound when the last device went.
navigator.mediaDevices?.addEventListener("devicechange", updateSound);
