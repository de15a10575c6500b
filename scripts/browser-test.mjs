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
const kropki = execFileSync(sudoku, ["generate", "--rules", "kropki", "--seed", "1", "--format", "variant"]);
execFileSync(sudoku, ["explain", "-o", `${folder}/dots.html`], { input: kropki });

const browser = await puppeteer.launch({ executablePath: chromium, args: ["--no-sandbox"] });
const shown = (page) => page.$$eval("section", (all) => all.flatMap((one, number) => (one.offsetHeight ? [number] : [])));

const settled = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50))));
const text = (page, selector) => page.$eval(selector, (one) => one.textContent);
const top = (page, selector) => page.$eval(selector, (one) => one.getBoundingClientRect().top);

async function open(width, hasScripts, name = "walk", height = 800) {
  const page = await browser.newPage();
  page.on("console", (message) => assert.fail(`the console says: ${message.text()}`));
  page.on("pageerror", assert.fail);
  page.on("request", (request) => assert.match(request.url(), /^data:|(walk|dots)\.html(#[\w-]+)?$/));
  await page.setViewport({ width, height });
  await page.setJavaScriptEnabled(hasScripts);
  await page.goto(pathToFileURL(`${folder}/${name}.html`).href);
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
      await settled(page);
    }
    await page.keyboard.press("ArrowLeft");
    await settled(page);
    assert.deepEqual(await shown(page), [whole.length - 2]);
    await page.reload();
    assert.deepEqual(await shown(page), [whole.length - 2], "a reload keeps the step");
    await page.goBack();
    await settled(page);
    assert.deepEqual(await shown(page), [whole.length - 1], "Back goes to the step before");

    await page.click('nav a[href^="#step"]');
    await settled(page);
    const own = "section:not(.away)";
    const [heading, counter] = [await text(page, `${own} h2`), await text(page, "#place")];
    assert.match(heading, /forcing-chain/, "the hardest step");
    assert.equal(counter.split(" of ")[0], heading.split(":")[0]);
    const arrows = () => page.$$eval(`${own} .arrow:not(.ahead)`, (all) => all.length);
    assert.ok((await arrows()) > 3);
    for (const link of [1, 2, 3]) {
      await page.click(`${own} .walk button:nth-child(2)`);
      assert.equal(await arrows(), link);
      assert.ok((await text(page, `${own} .walk output`)).startsWith(`${link}. `));
    }
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(20, 20, 20)");
    await page.screenshot({ path: `${folder}/${width}-dark.png` });

    await page.$eval(`${own} details`, (details) => (details.open = true));
    await page.$eval(`${own} .links li:last-child`, (last) => last.scrollIntoView({ block: "end" }));
    assert.ok((await top(page, `${own} figure`)) >= 0, "the picture stays beside its text");

    await page.click("#all");
    await page.evaluate(() => scrollTo(0, 0));
    await settled(page);
    assert.equal(await text(page, "#place"), "The puzzle", "the counter follows the reader");
    await page.evaluate(() => scrollTo(0, 3000));
    assert.equal(await top(page, "nav"), 0);
    await page.click("#all");

    await page.$$eval("details", (all) => all.forEach((details) => (details.open = false)));
    await page.emulateMediaType("print");
    assert.ok(await page.$eval(".links li", (link) => link.checkVisibility()), "print has the list of links");
    assert.deepEqual(await shown(page), whole);
    await page.pdf({ path: `${folder}/walk.pdf` });
  }

  for (const [width, height, scheme] of [[360, 800, "light"], [850, 390, "dark"], [1280, 800, "dark"]]) {
    const page = await open(width, true, "dots", height);
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
    await page.focus("#next");
    for (const number of [1, 2, 3]) {
      await page.keyboard.press("Enter");
      await settled(page);
      assert.deepEqual(await shown(page), [number], "Enter goes on each time");
    }
    const picture = await page.$eval("section:not(.away) svg", (svg) => {
      const { width, height } = svg.getBoundingClientRect();
      return { side: Math.min(width, height), filter: getComputedStyle(svg).filter };
    });
    assert.doesNotMatch(picture.filter, /invert/, "dots keep their colours");
    assert.ok(picture.side >= 0.9 * Math.min(width, height, 500), "the grid is as large as the screen allows");
    await page.screenshot({ path: `${folder}/dots-${width}-${scheme}.png` });
  }
  console.log(`ok: ${whole.length} sections`);
} finally {
  await browser.close();
}
