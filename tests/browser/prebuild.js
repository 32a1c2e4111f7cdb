// Builds the starters' packages ahead of the tests that play them.

import { dist, games } from "./support/project.js";

for (const { name } of games) {
  console.log(dist(name, "web"));
  console.log(dist(name, "native"));
}
console.log(dist("jrpg", "windows"));
