// Makes calls through the official MCP client, in one connection. Standard input
// is {command, args, cwd, roots, calls: [{name, arguments, toon}]}. The client throws if
// a result breaks its tool's output schema. The text of a call marked toon is also
// put through the reference decoder.
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { decode } from "@toon-format/toon";
import Ajv from "ajv";

const { command, args, cwd, roots, calls } = await json(process.stdin);
const client = new Client({ name: "acceptance", version: "1" }, { capabilities: roots ? { roots: {} } : {} });
if (roots) client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: roots.map((root) => ({ uri: pathToFileURL(root).href })) }));
client.onerror = (error) => {
  console.error(error);
  process.exitCode = 1;
};
await client.connect(new StdioClientTransport({ command, args, cwd, env: process.env }));
try {
  const { tools } = await client.listTools();
  const ajv = new Ajv({ strict: true });
  const inputChecks = new Map(tools.map((tool) => [tool.name, ajv.compile(tool.inputSchema)]));
  const results = [];
  for (const call of calls) {
    const result = await client.callTool({ name: call.name, arguments: call.arguments });
    result.fitsInputSchema = inputChecks.get(call.name)(call.arguments);
    if (call.toon && !result.isError) result.decoded = decode(result.content[0].text, { strict: true });
    results.push(result);
  }
  console.log(JSON.stringify({ instructions: client.getInstructions(), tools, results }));
} finally {
  await client.close();
}
