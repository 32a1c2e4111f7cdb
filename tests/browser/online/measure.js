// The long runs of online.test.js: whole matches, and 50 rooms on one broker.

import { dist } from "../support/project.js";
import { inNamespace } from "./namespace.js";
import { executable } from "./players.js";

const [zip, game] = [dist("party", "web"), executable(dist("party", "native"))];
const TO_THE_END = "100000";
console.log(inNamespace("match.js", [zip, game, TO_THE_END, "direct", "restart"]));
console.log(inNamespace("match.js", [zip, game, TO_THE_END, "relayed", "restart"], { blocksUdp: true }));
console.log(inNamespace("rooms.js", [game, "1200", "50"]));
