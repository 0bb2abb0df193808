// Compiles each page below a folder with MDX, parses each of its diagrams with
// Mermaid in headless Chromium, and prints what it found.
// Usage: docsite-pages.mjs CHROMIUM FOLDER
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { compile } from "@mdx-js/mdx";
import remarkGfm from "remark-gfm";
import { withMermaid } from "./browser.mjs";

const [executablePath, folder] = process.argv.slice(2);
const found = { pages: 0, diagrams: 0, problems: [], headings: [] };
const diagrams = [];

function* descendants(node) {
  yield node;
  for (const child of node.children ?? []) yield* descendants(child);
}

const inspect = (file) => () => (tree) => {
  for (const node of descendants(tree)) {
    if (node.type === "code" && node.lang === "mermaid") diagrams.push([file, node.value]);
    if (node.type === "heading" && node.depth === 1) found.headings.push(node.children.map((child) => child.value ?? child.children[0].value).join(""));
    const isComment = /Expression$/.test(node.type) && /^\/\*.*\*\/$/.test(node.value);
    if (node.type.startsWith("mdx") && node.name !== "a" && !isComment) found.problems.push(`${file}: text became ${node.type}`);
  }
};

for (const file of (await readdir(folder, { recursive: true })).filter((name) => /\.mdx?$/.test(name)).sort()) {
  found.pages++;
  try {
    await compile(await readFile(join(folder, file), "utf8"), { format: "mdx", remarkPlugins: [remarkGfm, inspect(file)] });
  } catch (error) {
    found.problems.push(`${file}: ${error}`);
  }
}

// Parsing enforces the limit on edges. Only drawing would that on characters.
async function parseAll(diagrams) {
  mermaid.initialize({ startOnLoad: false });
  const { maxTextSize } = mermaid.mermaidAPI.getConfig();
  const problems = [];
  for (const [file, source] of diagrams) {
    if (source.length > maxTextSize) problems.push(`${file}: a diagram has ${source.length} characters`);
    await mermaid.parse(source).catch((error) => problems.push(`${file}: ${error}`));
  }
  return problems;
}

await withMermaid(executablePath, {}, async (page) => {
  found.problems.push(...(await page.evaluate(parseAll, diagrams)));
  found.diagrams = diagrams.length;
});
console.log(JSON.stringify(found));
