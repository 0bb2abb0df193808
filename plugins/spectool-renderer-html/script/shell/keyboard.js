// Keys, and the focus. Each drawing, grid or table is one stop for Tab, and arrow keys move within the view.
import { byId } from "../draw/dom.js";

const ROVERS = "[data-roving] [data-key]:not(.fold)";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_STEP = 120;

export function setUpKeyboard(zoom) {
  const stage = byId("stage");
  stage.addEventListener("focusin", ({ target }) => {
    if (!target.matches(ROVERS)) return;
    makeTabStop(target);
    if (!target.matches(":focus-visible")) return;
    zoom.makeReadable();
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target.matches("input, select");
    const isRover = target.matches(ROVERS);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || (isTyping && key !== "Escape")) return;
    const action =
      {
        "/": () => byId("search").focus(),
        "+": () => zoom.step(1),
        "=": () => zoom.step(1),
        "-": () => zoom.step(-1),
        0: () => zoom.fit(),
        Escape: () => (isTyping ? focusStage() : (byId("close") ?? [...stage.querySelectorAll("[data-up]")].at(-1))?.click()),
        d: () => document.querySelector("#details h2, .spec h2")?.focus(),
        " ": isRover && (() => (target.parentElement.querySelector(".fold") ?? target).click()),
      }[key] ||
      (ARROWS[key] &&
        stage.contains(target) &&
        (event.shiftKey
          ? () => stage.scrollBy(...ARROWS[key].map((sign) => sign * PAN_STEP))
          : (isRover || target === stage) && (() => (isRover ? nearestRover(target, ARROWS[key]) : stage.querySelector(ROVERS))?.focus())));
    if (!action) return;
    event.preventDefault();
    action();
  });
}

// nearestRover prefers what lies straight ahead to what is nearer but off to the side.
function nearestRover(from, [dx, dy]) {
  const here = from.getBoundingClientRect();
  let best;
  let least = Infinity;
  for (const other of byId("stage").querySelectorAll(ROVERS)) {
    const there = other.getBoundingClientRect();
    const x = there.x - here.x;
    const y = there.y + there.height / 2 - here.y - here.height / 2;
    const ahead = x * dx + y * dy;
    const cost = ahead + 3 * Math.abs(x * dy + y * dx);
    if (ahead > 10 && cost < least) {
      best = other;
      least = cost;
    }
  }
  return best;
}

export function makeTabStop(rover) {
  for (const other of rover.closest("[data-roving]").querySelectorAll('[tabindex="0"]')) other.tabIndex = -1;
  rover.tabIndex = 0;
  rover.parentElement.querySelector(".fold")?.setAttribute("tabindex", 0);
}

export function setTabStops() {
  for (const rover of byId("stage").querySelectorAll(ROVERS)) rover.tabIndex = -1;
  for (const group of byId("stage").querySelectorAll("[data-roving]"))
    if (group.querySelector(ROVERS)) makeTabStop(group.querySelector(ROVERS));
}

// focusStage focuses the card with one of these keys, or else the first card, or else the stage.
export function focusStage(...keys) {
  const keyed = [...document.querySelectorAll("[data-key]")].filter((element) => keys.includes(element.dataset.key));
  const found = keys
    .map((key) => keyed.find((element) => element.dataset.key === key && element.getClientRects().length > 0))
    .find(Boolean);
  const target = found ?? byId("stage").querySelector(ROVERS) ?? byId("stage");
  target.focus({ preventScroll: true });
  if (target.matches(":focus-visible")) target.scrollIntoView({ block: "nearest", inline: "nearest" });
}
