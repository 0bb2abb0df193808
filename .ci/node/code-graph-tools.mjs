// Calls code-graph-llm's own MCP handlers on a project.
// Usage: node code-graph-tools.mjs PROJECT < [{"tool": "GetFileSymbols", "file_path": "a.js"}, …]
// Prints the list of their results as JSON.
import { readFileSync } from "node:fs";
import * as handlers from "code-graph-llm/lib/mcp-server.js";

// The handlers log their progress to standard output.
console.log = () => {};

const results = [];
for (const { tool, ...parameters } of JSON.parse(readFileSync(0, "utf8"))) {
  results.push(await handlers[`handle${tool}`]({ project_path: process.argv[2], ...parameters }));
}
// The generator leaves timers running, which would keep the process alive.
process.stdout.write(JSON.stringify(results), () => process.exit(0));
