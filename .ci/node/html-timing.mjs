// Times large.html, and prints JSON: the milliseconds to open it, and those of its slowest click.
// Each runs until the next frame is painted, and is the median of three visits. Beside the time
// on the clock stands the processor time of the page's thread, which a busy machine does not inflate.
import { withPage } from "./html-browser.mjs";

const tab = (name) => `[data-key="tab ${name}"]`;
const sort = (column) => `[data-key="sort ${column}"]`;
const CARD = "#stage .face";
const CHIP = "#chips .chip";
const CLICKS = [
  [CARD, CARD, CARD, "#details .entry[href]"],
  [tab("list"), sort("name"), sort("needed"), '[data-key="next top"]', "#stage .row"],
  [tab("around"), CHIP, CHIP, tab("map"), tab("cycles"), tab("folders"), tab("overview")],
].flat();

// This runs in the page. Without a selector it gives the time since the page was asked for.
async function timeClick(selector) {
  const start = selector ? performance.now() : 0;
  const before = location.hash;
  const drawn = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  if (selector) document.querySelector(selector)?.click();
  if (location.hash !== before) await drawn;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now() - start;
}

await withPage(async (page, open) => {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => 1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const steps = [null, ...CLICKS].map((selector) => ({ selector, wall: [], processor: [] }));
  for (let visit = 0; visit < 3; visit++) {
    await open("large");
    let before = 0; // A new page starts the count again.
    for (const step of steps) {
      step.wall.push(await page.evaluate(timeClick, step.selector));
      const after = await spent();
      step.processor.push(after - before);
      before = after;
    }
  }
  const median = (times) => Math.round(times.toSorted((a, b) => a - b)[1]);
  const [opening, ...clicks] = steps.map(({ selector, wall, processor }) => ({
    selector,
    wall: median(wall),
    processor: median(processor),
  }));
  console.log(JSON.stringify({ opening, clicks }));
});
