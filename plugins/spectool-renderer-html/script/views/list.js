// The nodes as a table that can be sorted.
import { countOf } from "../draw/cards.js";
import { html } from "../draw/dom.js";
import { blank, heading, markOf } from "../draw/parts.js";
import { clamp, range } from "../layout/lists.js";
import { readAddress } from "../model/address.js";
import { CHANGES, dependentsOf, isWork, LOOKS, needsOf } from "../model/graph.js";
import { labelOf, naturalOrder, numeral } from "../model/words.js";
import { byRank, urgencyOf, waitOf } from "../model/work.js";

const PAGE_ROWS = 60;

// A column sorts by its value if it has one, and else by its text. Empty cells come last.
function listColumns(graph) {
  const lookOrder = Object.keys(LOOKS);
  const hasWork = graph.nodes.some(isWork);
  const counted = (title, step) => ({
    title,
    isNumber: true,
    text: (node) => step(node).length > 0 && numeral(step(node).length),
    value: (node) => step(node).length,
  });
  return {
    name: { title: "Name", text: (node) => labelOf(node).name },
    id: { title: hasWork ? "Id" : "Folder", isLiteral: true, text: (node) => labelOf(node).caption },
    state: { title: "State", text: (node) => hasWork && LOOKS[node.look], value: (node) => lookOrder.indexOf(node.look) },
    change: { title: "Change", text: (node) => CHANGES[node.change] },
    reason: { title: "Why it waits", text: waitOf },
    priority: { title: "Priority", text: (node) => node.priority, value: urgencyOf },
    progress: {
      title: "Progress",
      isNumber: true,
      text: (node) => node.progress && `${node.progress.done}/${node.progress.total}`,
      value: (node) => node.progress.done / node.progress.total,
    },
    path: { title: "Step", text: (node) => node.step && String(node.step), value: (node) => node.step },
    group: { title: graph.staged ? "Phase" : "Group", text: (node) => graph.groups[node.group - 1]?.title, value: (node) => node.group },
    needs: counted("Needs", needsOf),
    needed: counted("Needed by", dependentsOf),
  };
}

export function listView(page) {
  const { shown, state } = page;
  const columns = listColumns(page.graph);
  if (shown.length === 0) return { content: blank("The filters hide everything.") };
  const keys = (page.graph.listKeys ??= Object.keys(columns).filter((key) => page.graph.nodes.some(columns[key].text)));
  const asked = state.sort?.replace(/^-/, "");
  const sortKey = keys.includes(asked) ? asked : keys.includes("state") ? "state" : "";
  const isDescending = sortKey === asked && state.sort.startsWith("-");
  const nodes = sortKey ? sortedBy(shown, columns[sortKey], isDescending) : shown;
  const pages = Math.ceil(nodes.length / PAGE_ROWS);
  const selectedPage = Math.floor(nodes.findIndex((node) => node.id === state.node) / PAGE_ROWS) + 1;
  const number = clamp(parseInt(state.page, 10) || selectedPage, 1, pages);
  const first = (number - 1) * PAGE_ROWS;

  const header = (key) =>
    html(
      "th",
      {
        class: columns[key].isNumber && "number",
        scope: "col",
        "aria-sort": key === sortKey && (isDescending ? "descending" : "ascending"),
      },
      html(
        "a",
        {
          href: page.link({ view: "list", sort: (key === sortKey ? !isDescending : columns[key].isNumber) ? `-${key}` : key }),
          "data-key": `sort ${key}`,
          "data-keeps": true,
        },
        columns[key].title,
      ),
    );
  const row = (node) => {
    const link = html(
      "a",
      {
        href: page.here({ node: node.id, page: pages > 1 && String(number) }),
        "data-look": node.look,
        "data-key": `node ${node.id}`,
        "data-id": node.id,
        class: "row",
      },
      markOf(node),
      labelOf(node).name,
    );
    const element = html(
      "tr",
      {},
      keys.map((key) => {
        const { text, isNumber, isLiteral } = columns[key];
        return key === "name"
          ? html("td", {}, link)
          : html(
              "td",
              { class: isNumber ? `number ${key === "progress" ? "share" : ""}` : isLiteral && "literal", title: text(node) },
              text(node),
            );
      }),
    );
    page.drawn.push({ card: { node }, element });
    return element;
  };
  const step = (to, name, key) =>
    html("a", { class: "button", href: page.here({ page: String(to) }), "data-key": key, "data-keeps": true }, name);
  const pager = (place, menu) =>
    html(
      "span",
      { class: "end choices" },
      step(number > 1 ? number - 1 : pages, "Previous", `previous ${place}`),
      menu,
      step((number % pages) + 1, "Next", `next ${place}`),
    );
  return {
    marks: "selected",
    content: [
      heading(countOf(shown), "", pages > 1 && pager("top", rowsMenu(page, nodes, number, columns[sortKey || "id"]))),
      html(
        "table",
        { class: "list" },
        html("thead", {}, html("tr", {}, keys.map(header))),
        html("tbody", { "data-roving": true }, nodes.slice(first, first + PAGE_ROWS).map(row)),
      ),
      pages > 1 && pager("bottom"),
    ],
  };
}

function sortedBy(nodes, { text, value }, isDescending) {
  const compare = value ? (a, b) => a - b : naturalOrder;
  const sign = isDescending ? -1 : 1;
  const rows = nodes.map((node) => {
    const shown = text(node);
    return { node, key: !shown ? null : value ? value(node) : shown };
  });
  rows.sort((a, b) => (a.key === null) - (b.key === null) || (a.key !== null && sign * compare(a.key, b.key)) || byRank(a.node, b.node));
  return rows.map((row) => row.node);
}

// Each choice says where its rows start, as the head of a dictionary's page does.
function rowsMenu(page, nodes, number, column) {
  const choice = (i) => {
    const first = i * PAGE_ROWS;
    const rows = `${numeral(first + 1)}–${numeral(Math.min(first + PAGE_ROWS, nodes.length))}`;
    return html("option", { value: i + 1, selected: i + 1 === number }, `${rows} ${(column.text(nodes[first]) || "").slice(0, 40)}`);
  };
  const select = html("select", { "aria-label": "Rows", "data-key": "rows" }, range(Math.ceil(nodes.length / PAGE_ROWS)).map(choice));
  select.addEventListener("change", () => location.assign(page.here({ page: select.value, node: readAddress(location.hash).node })));
  return select;
}
