// Rendered Markdown. The renderer gives it as a tree of [tag, value, ...children], with tags of its own choice.
import { html, icon } from "./dom.js";

export function markdownOf(blocks = []) {
  return blocks.map((block) => {
    if (typeof block === "string") return block;
    const [tag, value, ...rest] = block;
    const children = markdownOf(rest);
    switch (tag) {
      case "box":
        return checkbox(value === "true");
      case "a":
        return html("a", { href: value, rel: "noreferrer", target: "_blank" }, children);
      case "ol":
        return html("ol", { start: value }, children);
      case "table":
        return html("div", { class: "scrolls" }, html("table", {}, children));
      default:
        return html(tag, {}, children);
    }
  });
}

function checkbox(isTicked) {
  const look = isTicked ? "done" : "open";
  return html("span", { class: "box", "data-look": look, role: "img", "aria-label": look }, icon(`mark-${look}`));
}

// titleOf shows the code spans of a title, which is one line of Markdown.
export function titleOf({ title, id }) {
  const text = title || id;
  const isPaired = text.split("`").length % 2 === 1;
  return (isPaired ? text.split("`") : [text]).map((piece, i) => (i % 2 === 1 ? html("code", {}, piece) : piece.replaceAll("**", "")));
}
