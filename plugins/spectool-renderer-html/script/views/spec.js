// One piece of work, to read: its tasks and its text, beside its facts, relations, files and commits.
import { html, icon } from "../draw/dom.js";
import { markdownOf, titleOf } from "../draw/markdown.js";
import { entryList, growing, heading, markOf, meter, part } from "../draw/parts.js";
import { clamp } from "../layout/lists.js";
import { isFinished, LOOKS } from "../model/graph.js";
import { capitalized, numeral, ownId, progressWords } from "../model/words.js";
import { checklistOf } from "../model/work.js";
import { calloutsOf, factsOf, problemsOf, relationsOf, stateOf } from "../shell/details.js";

const FIRST_TASKS = 8;

export function specView(page) {
  const node = page.graph.byId.get(page.state.in);
  const { progress } = node;
  const top = html(
    "div",
    { class: "spec-top" },
    html(
      "div",
      { class: "byline" },
      stateOf(node),
      html("span", { class: "literal muted" }, node.id),
      progress && html("span", { class: "progress" }, meter(progress), progressWords(progress)),
    ),
    html("h2", { tabindex: -1, "data-key": `node ${node.id}` }, titleOf(node)),
    // The tasks push the text down, so its summary comes first.
    node.parts && node.summary && html("p", { class: "lead" }, node.summary),
    calloutsOf(page, node),
    tasksSection(page, node),
  );
  const side = html(
    "div",
    { class: "spec-side" },
    factsOf(page.graph, node),
    problemsOf(page.graph, node),
    relationsOf(page, node),
    node.files && part("Files", numeral(node.files.length), entryList(node.files, 6, fileEntry)),
    node.commits && part("Commits", numeral(node.commits.length), entryList(node.commits, 5, commitEntry)),
  );
  return { content: html("article", { class: "spec" }, top, html("div", { class: "spec-text" }, textOf(node)), side) };
}

function tasksSection(page, node) {
  const parts = checklistOf(node);
  if (parts.length === 0) return null;
  const asked = parts.findIndex((each) => each.id === page.state.task);
  const row = (each) => {
    const isListed = page.graph.byId.has(each.id);
    const state = [!isFinished(each) && LOOKS[each.look], each.optional && "optional"].filter(Boolean).join(", ");
    return html(
      "li",
      { "data-look": each.look, "data-part": each.id, "aria-current": each.id === page.state.task },
      markOf(each),
      html(isListed ? "a" : "span", { class: "task-title", href: isListed && page.link({ node: each.id }) }, titleOf(each)),
      html("span", { class: "task-facts" }, state && html("span", {}, state), html("span", { class: "literal" }, ownId(each))),
    );
  };
  const open = parts.filter((each) => !isFinished(each)).length;
  return html(
    "section",
    {},
    heading(parts.some((each) => each.kind === "spec") ? "Parts" : "Tasks", open > 0 ? `${numeral(open)} open` : "none open"),
    growing(html("ul", { class: "checklist" }), parts, Math.max(clamp(open, 4, FIRST_TASKS), asked + 1), row),
  );
}

// The first passage is open. Those of other files, such as a plan or a design, open on request.
function textOf(node) {
  const passages = (node.text ?? []).filter((passage) => passage.blocks);
  if (passages.length === 0) return html("p", { class: "muted" }, "It has no text.");
  return passages.map(({ title, file, blocks }, i) => {
    const repeatsTitle = i === 0 && blocks[0][0] === "h3";
    const body = html("div", { class: "markdown" }, title && i > 0 && file === passages[0].file && html("h3", {}, capitalized(title)));
    const render = () => body.append(...markdownOf(blocks.slice(repeatsTitle ? 1 : 0)));
    if (file === passages[0].file) {
      render();
      return body;
    }
    const folded = html("details", {}, html("summary", {}, file?.split("/").at(-1) ?? title), body);
    folded.addEventListener("toggle", render, { once: true });
    return folded;
  });
}

function fileEntry({ id, remark }) {
  const slash = id.lastIndexOf("/");
  return html(
    "span",
    { class: "entry still", "data-look": "code", title: remark },
    icon("mark-code"),
    html("span", {}, id.slice(slash + 1)),
    html("span", { class: "literal" }, id.slice(0, slash + 1)),
    html("span", {}, remark),
  );
}

function commitEntry({ id, title, remark }) {
  return html(
    "span",
    { class: "entry still", "data-look": "blocked", title },
    icon("mark-taken"),
    html("span", {}, title),
    html("span", { class: "literal" }, `${id} · ${remark}`),
  );
}
