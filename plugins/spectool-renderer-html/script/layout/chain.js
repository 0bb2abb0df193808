// Wrapping a chain of cards, as a line of text wraps.
import { clamp, range } from "./lists.js";

const STEP_GAP = 34;
const LINE_GAP = 26;

// layOutChain puts the cards in reading order. Route i leads from card i + 1 back to card i.
export function layOutChain(count, card, width) {
  const columns = clamp(Math.floor((width + STEP_GAP) / (card.width + STEP_GAP)), 1, count);
  const corners = range(count).map((i) => [(i % columns) * (card.width + STEP_GAP), Math.floor(i / columns) * (card.height + LINE_GAP)]);
  const routes = range(count - 1).map((i) => {
    const [x, y] = corners[i + 1];
    const [headX, headY] = corners[i];
    if (y === headY) return straightRoute([x, y + card.height / 2], [headX + card.width, y + card.height / 2]);
    const from = [x + card.width / 2, y];
    const to = [headX + card.width / 2, headY + card.height];
    if (columns === 1) return straightRoute(from, to);
    const level = y - 9;
    const rise = [from[0], level];
    const turn = [to[0], level];
    const out = [from[0] + 9, level];
    const back = [to[0] - 9, level];
    return { curve: [from, rise, rise, out, out, back, back, turn, turn, to], label: [(from[0] + to[0]) / 2, level] };
  });
  return { width: columns * (card.width + STEP_GAP) - STEP_GAP, height: corners.at(-1)[1] + card.height, corners, routes };
}

function straightRoute(from, to) {
  return { curve: [from, from, to, to], label: [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2] };
}
