const { readLevels, cells, meta } = require("./gridwrightLevels.js");

for (const level of readLevels(require("./levels.json")).levels) {
  const [{ x, y }] = cells(level, "box");
  console.log(`${level.title}|${level.rows[1]}|${x},${y}|${meta(level, "music.tracks.1")}`);
}
