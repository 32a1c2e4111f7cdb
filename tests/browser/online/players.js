import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import path from "node:path";
import { createInterface } from "node:readline";
import { scratch } from "../support/project.js";
import { Log } from "../support/wait.js";

/** @param {string} zip the party starter's native package */
export function executable(zip) {
  execFileSync("unzip", ["-q", zip, "-d", scratch]);
  return path.join(scratch, "party");
}

/**
 * Starts a monkey with no window, until the test ends.
 * @param {import("node:test").TestContext} t
 * @param {string} game the executable
 * @param {import("./mosquitto.js").Mosquitto} broker
 * @param {Record<string, string | number>} flags
 */
export function nativeMonkey(t, game, broker, flags) {
  const values = Object.entries({ ...flags, broker: broker.url }).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(game, ["--headless", "--monkey", ...values], { env: { ...broker.env, XDG_DATA_HOME: scratch } });
  t.after(() => child.kill());
  const log = new Log();
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", (line) => log.add(line));
  return log;
}

/**
 * Waits for a room's players to finish, and checks that they agree.
 * @param {Log[]} players
 * @returns {Promise<string>} the line that each printed
 */
export async function oneResult(players) {
  const lines = await Promise.all(players.map((player) => player.line(/^round ticks=\d+ hash=[0-9a-f]+$/, 400)));
  const results = lines.map(([line]) => line);
  assert.equal(new Set(results).size, 1, results.join("\n"));
  return results[0];
}
