// Draws a JSON list of Mermaid diagrams from standard input in a column of 700
// pixels, and prints the size in pixels of the smallest text in each.
// Usage: docsite-widths.mjs CHROMIUM
import { json } from "node:stream/consumers";
import { withMermaid } from "./browser.mjs";

async function smallestTexts(sources) {
  mermaid.initialize({ startOnLoad: false });
  const sizes = [];
  for (const [index, source] of sources.entries()) {
    const { svg } = await mermaid.render(`chart${index}`, source);
    document.body.innerHTML = `<div style="width: 700px">${svg}</div>`;
    const drawing = document.querySelector("svg");
    const texts = [...drawing.querySelectorAll("text, span, p, b, i")].filter((element) => element.textContent.trim());
    const smallest = Math.min(...texts.map((element) => parseFloat(getComputedStyle(element).fontSize)));
    const { width } = drawing.getBoundingClientRect();
    sizes.push(width > 700.5 ? 0 : (smallest * width) / drawing.viewBox.baseVal.width);
  }
  return sizes;
}

await withMermaid(process.argv[2], {}, async (page) => {
  console.log(JSON.stringify(await page.evaluate(smallestTexts, await json(process.stdin))));
});
