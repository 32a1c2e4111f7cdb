// The party starter online: its packages through mosquitto, in network namespaces, and `cargo dev`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { inNamespace } from "./online/namespace.js";
import { executable } from "./online/players.js";
import { cargo, dist, scratch } from "./support/project.js";

const [zip, game] = [dist("party", "web"), executable(dist("party", "native"))];

test("two browsers on a call and a native build finish with one hash, though the broker restarts", (t) => {
  t.diagnostic(inNamespace("match.js", [zip, game, "480", "direct", "restart"]));
});

test("so they do with UDP blocked", (t) => {
  t.diagnostic(inNamespace("match.js", [zip, game, "480", "relayed", "restart"], { blocksUdp: true }));
});

test("the rest play on while a tab is hidden, and it can come back", (t) => {
  t.diagnostic(inNamespace("match.js", [zip, game, "900", "direct", "hidden tab"]));
});

test("rooms that share a broker each finish with one hash", (t) => {
  t.diagnostic(inNamespace("rooms.js", [game, "240", "3"]));
});

test("cargo dev brings a broker, on which its players meet", () => {
  const flags = "dev -p party --players 3 --lag 120 -- --headless --monkey --ticks 60";
  const results = cargo(flags.split(" "), { XDG_DATA_HOME: scratch }).match(/^round ticks=60 .*/gm) ?? [];
  assert.deepEqual(results, Array(3).fill(results[0]));
});
