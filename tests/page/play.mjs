// Plays shared pages in Chromium, by keyboard, mouse and touch. `tests/cli/page.rs` runs it.
//
// Its argument is a folder with `plan.json`, which lists the pages and each level's solution. What the pages
// record is saved there too.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {{ index: number, genre: string, solution: string }} Level
 * @typedef {[number, number]} Cell
 */

const folder = process.argv[2];
/** @type {{ pages: { name: string, levels: Level[] }[], hostile: string }} */
const plan = JSON.parse(readFileSync(join(folder, "plan.json"), "utf8"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--no-sandbox", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
});
/** @type {string[]} */
const faults = [];

/** @type {Record<string, [key: string, button: string]>} */
const CONTROLS = {
  l: ["ArrowLeft", "Left"], u: ["ArrowUp", "Up"], r: ["ArrowRight", "Right"], d: ["ArrowDown", "Down"], x: ["x", "Act"],
  left: ["ArrowLeft", "Left"], right: ["ArrowRight", "Right"], down: ["ArrowDown", "Down"], cw: ["x", "Turn"],
  ccw: ["z", "Turn back"], drop: [" ", "Drop"], sink: ["v", "Sink"], hold: ["c", "Hold"], flip: ["a", "Half turn"],
};

/** @param {string} name @param {boolean} isPhone */
async function open(name, isPhone) {
  const phone = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const page = await (await browser.newContext(isPhone ? phone : { colorScheme: "dark" })).newPage();
  const url = pathToFileURL(join(folder, `${name}.html`)).href;
  page.on("pageerror", (error) => faults.push(`${name}: ${error}`));
  page.on("console", (message) => message.type() === "error" && faults.push(`${name}: ${message.text()}`));
  page.on("request", (request) => request.url() === url || faults.push(`${name} asked for ${request.url()}`));
  await page.goto(url);
  await page.locator("#play:enabled").waitFor();
  return page;
}

/** @param {Page} page @param {string} name */
function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** @param {Page} page @param {Cell} cell */
async function centreOf(page, [column, row]) {
  const [box, grid] = [await page.locator("#board").boundingBox(), await page.locator("#board").getAttribute("data-grid")];
  assert(box && grid);
  const [left, top, side] = grid.split(" ").map(Number);
  return { x: box.x + left + (column + 0.5) * side, y: box.y + top + (row + 0.5) * side };
}

/** @param {Page} page @param {Cell[]} cells @param {boolean} isPhone */
async function drag(page, cells, isPhone) {
  const [from, to = from] = await Promise.all(cells.map((cell) => centreOf(page, cell)));
  if (isPhone) {
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return touch.detach();
  }
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.mouse.up();
}

/** @param {Page} page @param {Level} level @param {boolean} isPhone */
async function solve(page, { genre, solution }, isPhone) {
  const moves = ["match3", "blocks"].includes(genre) ? solution.split(" ") : [...solution.toLowerCase()];
  /** @type {Map<string, { x: number, y: number, width: number, height: number } | null>} */
  const boxes = new Map();
  for (const name of isPhone && genre !== "match3" ? new Set(moves) : []) {
    boxes.set(name, await button(page, CONTROLS[name][1]).boundingBox());
  }
  for (const move of moves) {
    const box = boxes.get(move);
    if (genre === "match3") {
      const cells = move.split(/[->]/).map((cell) => /** @type {Cell} */ (cell.split(",").map(Number)));
      // A special piece fires when it is tapped twice.
      for (let taps = cells.length; taps <= 2; taps++) await drag(page, cells, isPhone);
    } else if (box) await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    else await page.keyboard.press(CONTROLS[move][0]);
  }
  await page.getByText("You won!").waitFor();
}

/** @param {Page} page @param {string} name */
async function saveResults(page, name) {
  await button(page, "Send your results").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save the file").click()]);
  await download.saveAs(join(folder, `${name}.json`));
  writeFileSync(join(folder, `${name}.txt`), await page.getByLabel("The code").inputValue());
}

/** The colours on the board, at every tenth pixel. @param {Page} page */
function countColours(page) {
  return page.locator("#board").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.buffer;
    return new Set(new Uint32Array(pixels ?? new ArrayBuffer(0)).filter((_, index) => index % 10 === 0)).size;
  });
}

for (const { name, levels } of plan.pages) {
  for (const isPhone of [false, true]) {
    const [page, device] = [await open(name, isPhone), isPhone ? "phone" : "desk"];
    for (const level of levels) {
      console.log(name, device, level.index);
      await page.locator("#worlds button").nth(level.index).click();
      assert((await countColours(page)) > 5, "the board is drawn");
      const overflow = await page.evaluate(() => {
        const { scrollWidth, scrollHeight } = document.documentElement;
        return Math.max(scrollWidth - innerWidth, scrollHeight - innerHeight);
      });
      assert(overflow <= 0, "the game fits the screen");
      if (process.env.PICTURES) await page.screenshot({ path: join(process.env.PICTURES, `${name}-${device}-${level.index}.png`) });
      await solve(page, level, isPhone);
      await button(page, "Levels").click();
    }
    await page.reload();
    await page.locator("#play:enabled").waitFor();
    assert.equal(await page.locator("#worlds .won").count(), levels.length, "progress is saved");
    await saveResults(page, `${name}-${device}`);
    await page.context().close();
  }
}

// One person's whole sitting, on a page whose every text tries to be markup.
const page = await open("hostile", false);
const press = async (/** @type {string} */ moves) => {
  for (const move of moves) await page.keyboard.press(CONTROLS[move]?.[0] ?? move);
};
const movesShown = () => page.locator("#counters dd").first().textContent();
assert.equal(await page.title(), plan.hostile);
assert.deepEqual(await page.locator("#title, #worlds h2").allTextContents(), [plan.hostile, plan.hostile]);
await button(page, "Play").click();
await press("drul");
assert.equal(await movesShown(), "4");
await press("zz");
await page.waitForFunction(() => Object.values(localStorage).join().includes('"undos":2'));
await page.reload();
await button(page, "Go on").click();
assert.equal(await movesShown(), "2", "an attempt goes on where it was left");
await button(page, "Restart").click();
await drag(page, [[2, 3]], false);
await press("u");
await button(page, "Give up").click();
await button(page, "2 of 5").click();
await button(page, "Play again").click();
await press("rr");
await page.getByText("You won!").waitFor();
await button(page, "4 of 5").click();
await button(page, "Levels").click();
await saveResults(page, "hostile");

await browser.close();
assert.deepEqual(faults, []);
