// Rooms of four native monkeys on one mosquitto, and what that costs it.
// Run by inNamespace, with: the executable, the ticks, the number of rooms, and optionally the games' speed.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Mosquitto } from "./mosquitto.js";
import { nativeMonkey, oneResult } from "./players.js";

const [game, ticks, count, speed] = process.argv.slice(2);
const SLOWED = { LD_PRELOAD: "/usr/$LIB/faketime/libfaketimeMT.so.1", FAKETIME: `+0 x${speed}` };

/** @param {Mosquitto} broker */
function load(broker) {
  const read = (/** @type {string} */ name) => fs.readFileSync(`/proc/${broker.process?.pid}/${name}`, "utf8");
  const [user, system] = read("stat").split(" ").slice(13).map(Number);
  const [, received, sent] = (read("io").match(/rchar: (\d+)\nwchar: (\d+)/) ?? []).map(Number);
  const memory = Number(read("status").match(/VmHWM:\s*(\d+)/)?.[1]);
  return { seconds: performance.now() / 1000, busy: (user + system) / 100, received, sent, memory };
}

test(`${count} rooms of four`, async (t) => {
  const broker = new Mosquitto();
  t.after(() => broker.stop());
  await broker.start();
  if (speed) Object.assign(broker.env, SLOWED);
  const rooms = [];
  for (let room = 0; room < Number(count); room++) {
    const join = (/** @type {number} */ seat) => nativeMonkey(t, game, broker, { online: `room ${room}`, players: 4, ticks, seed: 4 * room + seat });
    rooms.push(oneResult([0, 1, 2, 3].map(join)));
    // Real players do not all start a program at the same instant.
    await sleep(100);
  }
  await sleep(2000);
  const before = load(broker);
  await Promise.any(rooms);
  const after = load(broker);
  assert.equal(new Set(await Promise.all(rooms)).size, rooms.length, "each room plays its own match");

  const rate = (/** @type {keyof typeof before} */ key) => (after[key] - before[key]) / (after.seconds - before.seconds);
  const each = (/** @type {"received" | "sent"} */ key) => (rate(key) / 4000 / rooms.length).toFixed(1);
  t.diagnostic(`mosquitto used ${(100 * rate("busy")).toFixed(0)}% of a core and ${(after.memory / 1024).toFixed(0)} MB`);
  t.diagnostic(`with TLS, each player sent ${each("received")} kB/s and received ${each("sent")} kB/s`);
});
