// Making tones, and hearing what a page's audio graph makes of them.

import fs from "node:fs";
import path from "node:path";
import { Probe, screenshots } from "../support/project.js";
import { until } from "../support/wait.js";

/** @typedef {import("../support/browser.js").Tab} Tab */

const tests = path.resolve(import.meta.dirname, "../..");
export const read = (/** @type {string} */ name) => fs.readFileSync(path.join(tests, name));

/** @type {(rate: number, samples: number[]) => Buffer} a mono float WAV file */
function wav(rate, samples) {
  const header = Buffer.from("RIFF....WAVEfmt \x10\0\0\0\x03\0\x01\0........\x04\0\x20\0data....", "latin1");
  const size = 4 * samples.length;
  for (const [at, value] of [[4, 36 + size], [24, rate], [28, 4 * rate], [40, size]]) header.writeUInt32LE(value, at);
  return Buffer.concat([header, Buffer.from(Float32Array.from(samples).buffer)]);
}

/** @type {(hertz: number, rate: number, seconds: number) => Buffer} a cosine at half of full scale */
export const tone = (hertz, rate, seconds) =>
  wav(rate, Array.from({ length: Math.round(rate * seconds) }, (_, at) => Math.cos((2 * Math.PI * hertz * at) / rate) / 2));

/** Records the left speaker in the page, on the audio thread so that no frame is missed. */
export function record() {
  const heard = { rate: 0, samples: /** @type {number[]} */ ([]) };
  const recorder = `registerProcessor("ear", class extends AudioWorkletProcessor {
    process([[left]]) { this.port.postMessage(left ?? new Float32Array(128)); return true; }
  });`;
  /** @type {Function} */
  const connect = AudioNode.prototype.connect;
  /** @type {(this: AudioNode, ...to: unknown[]) => unknown} */
  const tap = function (...to) {
    const { context } = this;
    if (to[0] === context.destination) {
      context.audioWorklet.addModule(URL.createObjectURL(new Blob([recorder], { type: "text/javascript" }))).then(() => {
        const ear = new AudioWorkletNode(context, "ear", { numberOfOutputs: 0 });
        ear.port.onmessage = ({ data }) => heard.samples.push(...data);
        heard.rate = context.sampleRate;
        connect.call(this, ear);
      });
    }
    return connect.apply(this, to);
  };
  Object.assign(AudioNode.prototype, { connect: tap });
  Object.assign(window, { heard });
  Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } });
  // As in an old Safari, for Ogg.
  Object.assign(BaseAudioContext.prototype, { decodeAudioData: () => Promise.reject(new Error("no decoder")) });
}

/** @typedef {{ rate: number, samples: number[] }} Heard */

/** @type {(tab: Tab, seconds: number) => Promise<Heard>} all since the last call, and at least that much */
export const listen = (tab, seconds) =>
  until("the recording", () =>
    tab.page.evaluate((seconds) => {
      const { rate, samples } = /** @type {Heard} */ (Object(window).heard);
      return rate > 0 && samples.length >= rate * seconds ? { rate, samples: samples.splice(0) } : undefined;
    }, seconds),
  );

/** @type {(heard: Heard, hertz: number, seconds?: number) => { level: number, purity: number }} of its end */
export function measure({ rate, samples }, hertz, seconds = 0.5) {
  const last = samples.slice(-Math.round(rate * seconds));
  const mean = (/** @type {(sample: number, angle: number) => number} */ term) =>
    last.reduce((sum, sample, at) => sum + term(sample, (2 * Math.PI * hertz * at) / rate), 0) / last.length;
  const level = 2 * Math.hypot(mean((it, angle) => it * Math.sin(angle)), mean((it, angle) => it * Math.cos(angle)));
  const rest = Math.max(mean((it) => it * it) - level ** 2 / 2, 1e-13);
  return { level, purity: 10 * Math.log10(level ** 2 / 2 / rest) };
}

/** @type {(samples: number[]) => number} */
export const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

/** Leaves a recording beside the screenshots, for `sox NAME.wav -n spectrogram`. */
export function keep(/** @type {string} */ name, /** @type {Heard} */ { rate, samples }) {
  fs.mkdirSync(screenshots, { recursive: true });
  fs.writeFileSync(path.join(screenshots, `${name}.wav`), wav(rate, samples));
}

/** A project around the game that the window tests of sound use. It plays assets/cues.txt. */
export function cuesGame() {
  const probe = new Probe();
  const game = read("window/sound/cues.rs").toString();
  probe.write("src/main.rs", game.replace('Config::new("cues")', "tickquad::config!()"));
  return probe;
}
