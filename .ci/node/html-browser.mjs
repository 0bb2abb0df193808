// What the html-*.mjs scripts share. Each runs as: node SCRIPT CHROMIUM FOLDER-OF-PAGES
import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withBrowserPage } from "./browser.mjs";

const [executablePath, folder] = process.argv.slice(2);

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 740 };
export { folder };

// withPage fails if a page logs, throws, opens a dialog or asks for anything but itself.
export function withPage(action) {
  return withBrowserPage(executablePath, { viewport: DESKTOP, hasTouch: true }, async (page) => {
    const faults = [];
    page.on("console", (message) => faults.push(`console: ${message.text()}`));
    page.on("pageerror", (error) => faults.push(`error in ${page.url()}: ${error.stack || error.message}`));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on(
      "request",
      (request) => (request.isNavigationRequest() && request.url().startsWith("file:")) || faults.push(`request: ${request.url()}`),
    );
    let visits = 0;
    // The query makes each visit a fresh load.
    const open = (name, fragment = "") => page.goto(`${pathToFileURL(join(folder, `${name}.html`))}?${visits++}#${fragment}`);
    try {
      await action(page, open);
    } finally {
      assert.deepEqual(faults, []);
    }
  });
}

// smallestText returns the size on the screen of the smallest text in the view, and how many labels show without scrolling.
export function smallestText(page) {
  return page.evaluate(() => {
    const stage = document.getElementById("stage");
    const view = stage.getBoundingClientRect();
    let pixels = Infinity;
    let labels = 0;
    for (const walker = document.createTreeWalker(stage, NodeFilter.SHOW_TEXT); walker.nextNode();) {
      const element = walker.currentNode.parentElement;
      const box = element.getBoundingClientRect();
      const sheet = element.closest(".sheet");
      if (box.width === 0) continue;
      const style = getComputedStyle(element);
      const scale = sheet ? sheet.getBoundingClientRect().width / sheet.offsetWidth : 1;
      pixels = Math.min(pixels, style.visibility === "hidden" ? 0 : parseFloat(style.fontSize) * scale);
      if (element.matches(".name") && box.left >= view.left && box.right <= view.right && box.top >= view.top && box.bottom <= view.bottom)
        labels++;
    }
    return { pixels, labels };
  });
}
