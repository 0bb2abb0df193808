// The search box and its list of matches.

function setUpSearch(graph, selection) {
  const MOST_LISTED = 30;
  const input = byId("search"), list = byId("matches");
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const texts = new Map(graph.nodes.map((node) => [node, fold([node.id, node.title, node.status, node.area, node.tags].join(" "))]));
  let listed = [], current = 0;

  function find(query) {
    const words = query.split(/\s+/);
    const rank = (node) => [(id) => id === query, (id) => id.includes(query), () => true].findIndex((test) => test(fold(node.id)));
    return graph.nodes
      .filter((node) => node.visible && words.every((word) => texts.get(node).includes(word)))
      .sort((a, b) => rank(a) - rank(b));
  }

  function update() {
    const query = fold(input.value).trim(), found = query ? find(query) : [], matching = new Set(found);
    for (const node of graph.nodes) node.element.classList.toggle("match", matching.has(node));
    byId("scene").classList.toggle("searching", query !== "");
    listed = found.slice(0, MOST_LISTED);
    list.replaceChildren(...listed.map((node, index) => {
      const option = html("li", { id: `match-${index}`, role: "option" }, nodeEntry(node, "div"));
      option.addEventListener("click", () => choose(node));
      return option;
    }));
    if (found.length === 0) list.append(html("li", { class: "muted" }, "No node matches."));
    if (found.length > listed.length) list.append(html("li", { class: "muted" }, `and ${found.length - listed.length} more`));
    open(query !== "" && document.activeElement === input);
    moveTo(0);
  }

  function open(isOpen) {
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function moveTo(index) {
    input.removeAttribute("aria-activedescendant");
    if (listed.length === 0) return;
    current = (index + listed.length) % listed.length;
    listed.forEach((_, each) => list.children[each].setAttribute("aria-selected", each === current));
    input.setAttribute("aria-activedescendant", `match-${current}`);
    list.children[current].scrollIntoView({ block: "nearest" });
  }

  function clear() {
    input.value = "";
    update();
  }

  function choose(node) {
    clear();
    selection.select(node, true);
    node.element.focus({ preventScroll: true });
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => open(false));
  document.addEventListener("filtered", update);
  // Keeps the focus in the box, so that the list is still there for the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    const action = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      Enter: () => listed.length > 0 && choose(listed[current]),
      Escape: () => (input.value ? clear() : input.blur()),
    }[event.key];
    event.stopPropagation();
    if (!action || event.isComposing) return;
    event.preventDefault();
    action();
  });
}
