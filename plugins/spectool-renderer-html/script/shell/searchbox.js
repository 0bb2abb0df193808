// The search box, which finds every node, whether or not it is drawn.
import { byId, fill, html } from "../draw/dom.js";
import { nodeEntry } from "../draw/parts.js";
import { searchNodes } from "../model/search.js";
import { numeral } from "../model/words.js";

const MAX_MATCHES = 30;

// setUpSearch calls choose with the node that the user picks.
export function setUpSearch(currentPage, choose) {
  const input = byId("search");
  const list = byId("matches");
  let matches = [];
  let active = 0;
  const show = (isOpen) => {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  };
  const activate = (index) => {
    active = (index + matches.length) % matches.length;
    matches.forEach((_, i) => list.children[i].setAttribute("aria-selected", i === active));
    input.setAttribute("aria-activedescendant", `match-${active}`);
    list.children[active]?.scrollIntoView({ block: "nearest" });
  };
  const clear = () => {
    input.value = "";
    show(false);
  };
  const pick = (node) => {
    clear();
    choose(node);
  };
  const search = () => {
    const page = currentPage();
    const found = searchNodes(page.graph, input.value);
    const remark = (...words) => html("li", { class: "muted", role: "presentation" }, words.join(" "));
    matches = found.slice(0, MAX_MATCHES);
    fill(
      list,
      matches.map((node, i) => {
        const entry = nodeEntry(node, "li", { role: "option", id: `match-${i}` }, !page.isShown(node) && `Hidden: ${page.whyHidden(node)}`);
        entry.addEventListener("click", () => pick(node));
        return entry;
      }),
      found.length === 0 && remark("Nothing in this page matches.", ...page.graph.notes),
      found.length > matches.length && remark(`${numeral(found.length - matches.length)} more match. Add a word to narrow them.`),
    );
    show(input.value.trim() !== "");
    activate(0);
  };
  input.addEventListener("input", search);
  input.addEventListener("focus", search);
  input.addEventListener("blur", () => show(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus, so the list stays for the click.
  input.addEventListener("keydown", (event) => {
    if (event.isComposing || list.hidden) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") activate(active + (event.key === "ArrowDown" ? 1 : -1));
    else if (event.key === "Enter" && matches.length > 0) pick(matches[active]);
    else if (event.key === "Escape") clear();
    else return;
    event.preventDefault();
  });
}
