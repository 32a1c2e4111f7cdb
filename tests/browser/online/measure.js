// The long runs of online.test.js: whole matches, and many rooms on one broker.
// It needs Debian's faketime.

import { dist } from "../support/project.js";
import { inNamespace } from "./namespace.js";
import { executable } from "./players.js";

const [zip, game] = [dist("party", "web"), executable(dist("party", "native"))];
const TO_THE_END = "100000";
console.log(inNamespace("match.js", [zip, game, TO_THE_END, "direct", "restart"]));
console.log(inNamespace("match.js", [zip, game, TO_THE_END, "relayed", "restart"], { blocksUdp: true }));
console.log(inNamespace("rooms.js", [game, "1200", "20"]));
// At full speed 200 games need four cores. With fewer they starve, and take each other for gone.
console.log(inNamespace("rooms.js", [game, "1200", "50", "0.2"]));
