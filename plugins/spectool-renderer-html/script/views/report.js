// The answer in words and tables, and the diagnostics. Ids link to their nodes.
import { html } from "../draw/dom.js";
import { titleOf } from "../draw/markdown.js";
import { blank, growing, heading, markOf } from "../draw/parts.js";
import { findWork } from "../model/graph.js";
import { numeral, placeOf, plural } from "../model/words.js";

const FIRST_ROWS = 100;
const SEVERITY_CLASSES = { error: "bad", warning: "warning" };

export function reportView(page) {
  const { report, diagnostics, nodes } = page.graph;
  const spans = (line) => line.map((span) => linkedSpan(page, span));
  const list = (items, rowOf) => growing(html("ul", {}), items, FIRST_ROWS, rowOf);
  // A row is about the first node that it names.
  const filtered = (rows, lineOf, draw) => {
    const isShown = (row) => {
      const node = lineOf(row)
        .map(([text]) => findWork(page.graph, text))
        .find(Boolean);
      return !node || page.isShown(node);
    };
    const shown = page.isFiltered ? rows.filter(isShown) : rows;
    const hidden = rows.length - shown.length;
    return [draw(shown), hidden > 0 && html("p", { class: "muted" }, `The filters hide ${plural(hidden, "row")}.`)];
  };
  const cell = (span) => html("td", { class: span[0].length > 24 && span[1] !== "literal" && "prose" }, linkedSpan(page, span));
  const table = (columns, rows) => {
    const [body, more] = growing(html("tbody", {}), rows, FIRST_ROWS, (row) => html("tr", {}, row.map(cell)));
    return [
      html(
        "div",
        { class: "scrolls" },
        html(
          "table",
          {},
          html(
            "thead",
            {},
            html(
              "tr",
              {},
              columns.map((title) => html("th", {}, title)),
            ),
          ),
          body,
        ),
      ),
      more,
    ];
  };
  const item = ({ mark, nested, spans: line }) =>
    html("li", { class: nested && "nested" }, mark && html("span", { class: "muted" }, `${mark} `), spans(line));
  const diagnostic = (found) =>
    html(
      "li",
      {},
      html("span", { class: SEVERITY_CLASSES[found.severity] }, found.severity),
      ` ${found.message} `,
      page.graph.byId.has(found.node) && found.file
        ? html("a", { class: "literal", href: page.link({ node: found.node }) }, placeOf(found))
        : html("span", { class: "literal muted" }, placeOf(found)),
    );
  return {
    content: html(
      "div",
      { class: "report" },
      report
        .filter((section) => section.lines || section.items || section.rows)
        .map((section) =>
          html(
            "section",
            { class: (section.title || section.rows) && "panel" },
            section.title && heading(section.title),
            section.lines?.map((line) => html("p", {}, spans(line))),
            section.items &&
              filtered(
                section.items,
                (each) => each.spans,
                (shown) => list(shown, item),
              ),
            section.rows &&
              filtered(
                section.rows,
                (row) => row,
                (shown) => table(section.columns ?? [], shown),
              ),
          ),
        ),
      diagnostics.length > 0 &&
        html("section", { class: "panel" }, heading("Problems", numeral(diagnostics.length)), list(diagnostics, diagnostic)),
      nodes.length === 0 && report.length === 0 && blank("This answer has nothing to draw."),
    ),
  };
}

// linkedSpan links a span that is an id, and each id in a list of them. An id that stands alone has its node's mark.
function linkedSpan(page, [text, style]) {
  const linkTo = (node) => html("a", { class: "literal", href: page.reveal(node) }, node.id);
  const whole = findWork(page.graph, text);
  if (whole) return html("span", { class: "named", "data-look": whole.look }, markOf(whole), linkTo(whole));
  const pieces = text.split(", ").map((piece) => findWork(page.graph, piece) ?? piece);
  if (pieces.every((piece) => typeof piece === "string")) {
    return html("span", { class: style }, style === "literal" ? text : titleOf({ title: text, id: "" }));
  }
  return pieces.map((piece, i) => [i > 0 && ", ", typeof piece === "string" ? html("span", { class: style }, piece) : linkTo(piece)]);
}
