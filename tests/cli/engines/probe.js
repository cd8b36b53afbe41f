const { readLevels, cells, decoration, fallSeconds, field, meta, placed, world } = require("./gridwrightLevels.js");

const all = readLevels(require("./levels.json"));
for (const level of all.levels) {
  if (level.genre === "blocks") {
    console.log(`${level.rows[0]}|${Math.round(fallSeconds(level, 2) * 1000)}`);
    continue;
  }
  const [{ x, y }] = cells(level, "box");
  console.log(`${level.title}|${level.rows[1]}|${x},${y}|${meta(level, "music.tracks.1")}`);
  placed(level, "keg").forEach((keg) => console.log(`keg at ${keg.x},${keg.y}`));
}
const [first] = world(all, all.pack.world_names[0]);
console.log(`${first.id} in ${first.world}|${field(all, first, "coin count", 0) + 1}|${decoration(first)[0].name}`);
