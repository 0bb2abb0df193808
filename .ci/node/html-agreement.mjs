// Compares the state, progress and parts of specs on the page, and on the docs site, with what show says.
// For each format the folder has FORMAT.html, the pages in FORMAT/, and the answers of show in FORMAT.json.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { folder, withPage } from "./html-browser.mjs";

const ACTION_LOOKS = ["verify", "close", "taken", "stalled", "aside"];

// looksFor returns the looks that agree with some work as show gives it.
function looksFor({ readiness, action }) {
  if (!readiness) return ["done", "archived"];
  if (readiness === "deadlocked") return [readiness];
  if (ACTION_LOOKS.includes(action)) return [action];
  return readiness === "ready" ? ["ready", "active"] : ["blocked", "held", "active"];
}

function progressOf({ progress }) {
  return progress?.total > 0 ? `${progress.done} of ${progress.total} done` : undefined;
}

// This runs in the page.
async function readSpec(id) {
  await new Promise((resolve) => {
    addEventListener("hashchange", resolve, { once: true });
    location.hash = `node=${encodeURIComponent(id)}`;
  });
  for (let more; (more = document.querySelector(".checklist + button:not([hidden])"));) more.click();
  return {
    look: document.querySelector(".spec .state").dataset.look,
    status: [...document.querySelectorAll(".spec dt")].find((name) => name.textContent === "Status")?.nextSibling.textContent ?? "",
    progress: document.querySelector(".spec .progress")?.textContent,
    parts: Object.fromEntries([...document.querySelectorAll("[data-part]")].map(({ dataset }) => [dataset.part, dataset.look])),
  };
}

// This runs in the page.
function readSitePages(pages) {
  return pages.map((html) => {
    const body = new DOMParser().parseFromString(html, "text/html").body;
    const fact = (name) =>
      [...body.querySelectorAll("li")].find((item) => item.textContent.startsWith(`${name}: `))?.textContent.slice(name.length + 2);
    const tasks =
      [...body.querySelectorAll("h2")].find((heading) => heading.textContent === "Open tasks")?.nextElementSibling.children ?? [];
    return {
      title: body.querySelector("h1").textContent,
      status: fact("Status"),
      progress: fact("Progress"),
      open: [...tasks].map((item) => [item.firstChild.textContent, /ready(, optional)?$/.test(item.textContent)]),
    };
  });
}

await withPage(async (page, open) => {
  const markdown = new MarkdownIt({ html: true });
  const formats = readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .map((name) => name.slice(0, -".json".length));
  let compared = 0;
  for (const format of formats) {
    await open(format);
    const texts = readdirSync(join(folder, format, "specs")).map((name) => readFileSync(join(folder, format, "specs", name), "utf8"));
    const sitePages = await page.evaluate(
      readSitePages,
      texts.map((text) => markdown.render(text)),
    );
    for (const shown of JSON.parse(readFileSync(join(folder, `${format}.json`), "utf8"))) {
      const where = `${format} ${shown.id}`;
      const tasks = shown.tasks ?? [];
      const spec = await page.evaluate(readSpec, shown.id);
      assert.ok(looksFor(shown).includes(spec.look), `${where} looks ${spec.look}`);
      assert.deepEqual([spec.status, spec.progress], [shown.status, progressOf(shown)], where);
      assert.deepEqual(Object.keys(spec.parts).sort(), tasks.map((task) => task.id).sort(), where);
      for (const { id, readiness } of tasks) {
        const looks = [...looksFor({ readiness }), ...(readiness ? ACTION_LOOKS : [])];
        assert.ok(looks.includes(spec.parts[id]), `${where}: ${id} looks ${spec.parts[id]}`);
      }

      const site = sitePages.find(({ title }) => title === shown.id || title.startsWith(`${shown.id}: `));
      const openTasks = tasks
        .filter((task) => task.readiness)
        .map((task) => [task.id.replace(`${shown.id}/`, ""), task.readiness === "ready"]);
      assert.ok(site.status.startsWith(shown.status), `${where} is ${site.status} on the site`);
      assert.deepEqual([site.progress, site.open.sort()], [progressOf(shown), openTasks.sort()], `${where}, on the site`);
      compared++;
    }
  }
  console.log(`${compared} specs of ${formats.length} formats agree with show`);
});
