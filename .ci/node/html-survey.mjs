// Checks every page in a folder: it opens on text of at least 11 pixels, each of its views can be drawn,
// and four clicks reach any node: the list's tab, two to choose its rows, and the row.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { folder, smallestText, withPage } from "./html-browser.mjs";

async function walk() {
  const changed = (action) =>
    new Promise((resolve) => {
      addEventListener("hashchange", resolve, { once: true });
      action();
    });
  const visit = (link) => link.hash === location.hash || changed(() => link.click());
  const tab = (name) => [...document.querySelectorAll("#tabs a")].find((link) => link.firstChild.data === name);
  const unreached = new Set(JSON.parse(document.getElementById("data").textContent).nodes.map((node) => node.id));
  const count = unreached.size;
  for (const name of [...document.querySelectorAll("#tabs a")].map((link) => link.firstChild.data)) await visit(tab(name));
  if (count === 0) return { count, unreached: [], opens: true };
  await visit(tab("List"));
  for (let index = 0; index < (document.querySelector("#stage select")?.length ?? 1); index++) {
    const select = document.querySelector("#stage select");
    if (index > 0) await changed(() => Object.assign(select, { selectedIndex: index }).dispatchEvent(new Event("change")));
    for (const row of document.querySelectorAll("#stage a[data-id]")) unreached.delete(row.dataset.id);
  }
  const row = document.querySelector("#stage a[data-id]");
  await visit(row);
  const opens = document.querySelector("#details h2").textContent === row.textContent;
  await visit(tab("Neighbourhood"));
  return { count, unreached: [...unreached], opens };
}

await withPage(async (page, open) => {
  const names = readdirSync(folder)
    .filter((name) => name.endsWith(".html"))
    .map((name) => name.slice(0, -5));
  let smallest = Infinity;
  let nodes = 0;
  for (const name of names) {
    await open(name);
    const { pixels, labels } = await smallestText(page);
    const { count, unreached, opens } = await page.evaluate(walk);
    assert.ok(pixels >= 11, `${name} opens on text of ${pixels} pixels`);
    assert.ok(labels >= Math.min(count, 2), `${name} opens on ${labels} of its ${count} nodes`);
    assert.deepEqual(unreached, [], `${name}: the list lacks nodes`);
    assert.ok(opens, `${name}: a row does not open its node`);
    smallest = Math.min(smallest, pixels);
    nodes += count;
  }
  console.log(`${names.length} pages, ${nodes} nodes; the smallest text has ${smallest} pixels`);
});
