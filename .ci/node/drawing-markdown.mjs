// Parses Markdown from standard input with markdown-it and with MDX, and prints
// the text of each heading, paragraph and cell as each of them shows it.
import { text } from "node:stream/consumers";
import { createProcessor } from "@mdx-js/mdx";
import MarkdownIt from "markdown-it";
import remarkGfm from "remark-gfm";

const source = await text(process.stdin);

// Markup other than code and bold shows as its name, and so fails a comparison.
function tokenText(token) {
  if (["text", "code_inline"].includes(token.type)) return token.content;
  return token.tag === "strong" ? "" : `(${token.type})`;
}

function nodeText(node) {
  if (["text", "inlineCode"].includes(node.type)) return node.value;
  const isBareAddress = node.type === "link" && !node.position;
  return node.type === "strong" || isBareAddress ? node.children.map(nodeText).join("") : `(${node.type})`;
}

function blocks(node) {
  if (["heading", "paragraph", "tableCell"].includes(node.type)) return [node.children.map(nodeText).join("")];
  return node.children?.flatMap(blocks) ?? [`(${node.type})`];
}

console.log(
  JSON.stringify({
    "markdown-it": new MarkdownIt({ html: true })
      .parse(source, {})
      .filter((token) => token.type === "inline")
      .map((token) => token.children.map(tokenText).join("")),
    mdx: blocks(createProcessor({ remarkPlugins: [remarkGfm] }).parse(source)),
  }),
);
