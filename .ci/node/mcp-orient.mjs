// Does what an agent does first, through the official MCP client: status, next,
// and show of the first row. Standard input is {command, cwd, projects}. It prints
// the text of each answer, and the part of the tool list that a model is given.
import { json } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const { command, cwd, projects } = await json(process.stdin);
const client = new Client({ name: "acceptance", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp", "--tools", "core"], cwd, env: process.env }));
try {
  const { tools } = await client.listTools();
  const answers = [];
  for (const folder of projects) {
    const call = async (name, args) => {
      const result = await client.callTool({ name, arguments: { ...args, project_path: folder } });
      const text = result.content.map((part) => part.text).join("");
      if (result.isError) throw new Error(`${name} in ${folder}: ${text}`);
      return text;
    };
    const status = await call("status");
    const next = await call("next", { limit: 5 });
    const [first] = JSON.parse(next).ready;
    answers.push({ folder, status, next, show: first ? await call("show", { ref: first.id }) : "" });
  }
  const toolList = JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })));
  console.log(JSON.stringify({ toolList, projects: answers }));
} finally {
  await client.close();
}
