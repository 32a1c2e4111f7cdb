import { setTimeout as sleep } from "node:timers/promises";

/**
 * Waits for `check` to give something truthy, and gives that.
 * @template T
 * @param {string} what for the message if it never does
 * @param {() => T | Promise<T>} check
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(what, check, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(25)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/**
 * What the probe game logs in each frame.
 * @typedef {{ build: number, ticks: number, x: number, scale: number, confirms: number, clicking: boolean,
 *   loaded: number, fullscreen: boolean, note: string }} Frame
 */

/** The output of a page or a process. */
export class Log {
  /** @type {string[]} */
  lines = [];
  /** @type {Frame[]} */
  frames = [];

  /** @param {string} line */
  add(line) {
    if (line.startsWith('{"build"') && line.endsWith("}")) this.frames.push(JSON.parse(line));
    else this.lines.push(line);
  }

  /**
   * Waits for a line, old or new.
   * @param {RegExp} pattern
   * @param {number} [seconds]
   */
  line(pattern, seconds) {
    const find = () => this.lines.map((line) => line.match(pattern)).find(Boolean);
    return this.#explain(until(String(pattern), find, seconds));
  }

  /**
   * Waits for a new frame that passes `check`.
   * @param {(frame: Frame) => boolean} [check]
   * @param {number} [seconds]
   */
  frame(check = () => true, seconds) {
    const seen = this.frames.length;
    return this.#explain(until(`a frame: ${check}`, () => this.frames.slice(seen).find(check), seconds));
  }

  /** Waits until earlier input has had time to act. */
  async settle() {
    const { ticks } = await this.frame();
    return this.frame((frame) => frame.ticks > ticks + 30);
  }

  /**
   * @template T
   * @param {Promise<T>} waiting
   */
  #explain(waiting) {
    return waiting.catch((cause) => {
      const last = [cause.message, ...this.lines.slice(-30), JSON.stringify(this.frames.at(-1))];
      throw new Error(last.join("\n"), { cause });
    });
  }
}
