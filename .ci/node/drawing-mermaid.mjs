// Draws a JSON list of Mermaid diagrams from standard input in headless
// Chromium, and prints what each one shows.
// Usage: drawing-mermaid.mjs CHROMIUM [PNG_PREFIX [THEME]]
import { json } from "node:stream/consumers";
import { withMermaid } from "./browser.mjs";

const [executablePath, pngPrefix, theme = "default"] = process.argv.slice(2);

async function draw([source, index, theme]) {
  mermaid.initialize({ startOnLoad: false, theme });
  document.body.style.background = theme === "dark" ? "#0d1117" : "white";
  try {
    document.body.innerHTML = (await mermaid.render(`chart${index}`, source)).svg;
  } catch (error) {
    return { error: String(error) };
  }
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (element) => element.querySelector("foreignObject > div")?.innerText ?? "";
  const centre = (box) => box.x + box.width / 2;
  return {
    title: document.querySelector(".flowchartTitleText")?.textContent ?? "",
    nodes: all("g.node").map((node) => ({ text: text(node), x: centre(node.getBoundingClientRect()) })),
    groups: all("g.cluster").map(text),
    edgeLabels: all("g.edgeLabel").map(text).filter(Boolean),
    edges: all("path.flowchart-link:not(.edge-thickness-invisible)").length,
  };
}

await withMermaid(executablePath, { viewport: { width: 1800, height: 200 } }, async (page) => {
  const shown = [];
  for (const [index, source] of (await json(process.stdin)).entries()) {
    shown.push(await page.evaluate(draw, [source, index, theme]));
    if (pngPrefix) await page.screenshot({ path: `${pngPrefix}${index}.png`, fullPage: true });
  }
  console.log(JSON.stringify(shown));
});
