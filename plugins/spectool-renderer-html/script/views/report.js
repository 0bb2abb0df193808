// The answer in words and tables, and the diagnostics. Ids link to their nodes.
import { html } from "../draw/dom.js";
import { blank, growing, heading } from "../draw/parts.js";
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
        .map(([text]) => page.graph.byId.get(text))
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
      report.map((section) =>
        html(
          "section",
          {},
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
      diagnostics.length > 0 && html("section", {}, heading("Diagnostics", numeral(diagnostics.length)), list(diagnostics, diagnostic)),
      nodes.length === 0 && blank("This answer has nothing to draw."),
    ),
  };
}

// linkedSpan links a span that is an id, and each id in a list of them.
function linkedSpan(page, [text, style]) {
  const { byId: known } = page.graph;
  const pieces = known.has(text) ? [text] : text.split(", ");
  if (!pieces.some((piece) => known.has(piece))) return html("span", { class: style }, text);
  return pieces.map((piece, i) => [
    i > 0 && ", ",
    known.has(piece) ? html("a", { class: "literal", href: page.link({ node: piece }) }, piece) : html("span", { class: style }, piece),
  ]);
}
