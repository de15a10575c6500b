// Steps through worked solutions in headless Chromium, at a phone's width and a desktop's, and with scripts off.
//
//     npm install --no-save puppeteer-core
//     node scripts/browser-test.mjs target/release/sudoku /usr/bin/chromium
//
// It leaves screenshots and a printed page in target/browser/.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const [sudoku, chromium] = process.argv.slice(2);
const folder = "target/browser";
mkdirSync(folder, { recursive: true });
const puzzle = execFileSync(sudoku, ["generate", "--rating", "8.8..", "--seed", "1"]);
execFileSync(sudoku, ["explain", "--title", "<b>Hard & long", "-o", `${folder}/walk.html`], { input: puzzle });

const browser = await puppeteer.launch({ executablePath: chromium, args: ["--no-sandbox"] });
const shown = (page) => page.$$eval("section", (all) => all.flatMap((one, number) => (one.offsetHeight ? [number] : [])));

async function open(width, hasScripts) {
  const page = await browser.newPage();
  page.on("console", (message) => assert.fail(`the console says: ${message.text()}`));
  page.on("pageerror", assert.fail);
  page.on("request", (request) => assert.match(request.url(), /^data:|walk\.html$/));
  await page.setViewport({ width, height: 800 });
  await page.setJavaScriptEnabled(hasScripts);
  await page.goto(pathToFileURL(`${folder}/walk.html`).href);
  return page;
}

try {
  const whole = await shown(await open(1280, false));
  assert.ok(whole.length > 4, "with scripts off, every section shows");

  for (const width of [360, 1280]) {
    const page = await open(width, true);
    assert.equal(await page.title(), "<b>Hard & long");
    for (const number of whole) {
      assert.deepEqual(await shown(page), [number]);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "nothing overflows");
      await page.screenshot({ path: `${folder}/${width}-${number}.png`, fullPage: true });
      await (number % 2 ? page.click("#next") : page.keyboard.press("ArrowRight"));
    }
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await shown(page), [whole.length - 2]);

    await page.emulateMediaType("print");
    assert.deepEqual(await shown(page), whole);
    await page.pdf({ path: `${folder}/walk.pdf` });
  }
  console.log(`ok: ${whole.length} sections`);
} finally {
  await browser.close();
}
