// Starts headless Chromium for the scripts that need a page.
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

// withBrowserPage gives an action a page that has these options, and closes the browser after it.
export async function withBrowserPage(executablePath, options, action) {
  const browser = await chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
  try {
    return await action(await browser.newPage(options));
  } finally {
    await browser.close();
  }
}

// withMermaid is withBrowserPage, on a page that has loaded Mermaid.
export function withMermaid(executablePath, options, action) {
  return withBrowserPage(executablePath, options, async (page) => {
    await page.addScriptTag({ path: fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js")) });
    return action(page);
  });
}
