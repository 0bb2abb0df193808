// Times large.html, and prints JSON: the milliseconds to open it, and those of its slowest click.
// Each runs until the next frame is painted, and is the median of three visits.
import { withPage } from "./html-browser.mjs";

const tab = (name) => `#tabs [data-key="tab ${name}"]`;
const CARD = "#stage .face";
const CLICKS = [
  CARD,
  CARD,
  CARD,
  "#details .entry[href]",
  tab("list"),
  '[data-key="sort name"]',
  '[data-key="sort needed"]',
  '[data-key="Next"]',
  "#stage .row",
  tab("around"),
  "#chips .chip",
  "#chips .chip",
  tab("map"),
  tab("cycles"),
  tab("folders"),
  tab("overview"),
];

async function timeClicks(selectors) {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await painted();
  const times = [performance.now()];
  for (const selector of selectors) {
    const target = document.querySelector(selector),
      start = performance.now(),
      before = location.hash;
    const drawn = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    target?.click();
    if (location.hash !== before) await drawn;
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}

await withPage(async (page, open) => {
  const visits = [];
  while (visits.length < 3) {
    await open("large");
    visits.push(await page.evaluate(timeClicks, CLICKS));
  }
  const [opening, ...clicks] = visits[0].map((_, i) => visits.map((times) => times[i]).sort((a, b) => a - b)[1]);
  const click = Math.max(...clicks);
  console.log(JSON.stringify({ open: opening, click, slowest: CLICKS[clicks.indexOf(click)], clicks: clicks.map(Math.round) }));
});
