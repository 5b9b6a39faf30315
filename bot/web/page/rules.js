// How tiles slide, so that a move can start before the bot answers. New tiles are the bot's alone.

/** @import { Direction } from "./protocol.js" */

/** @type {Direction[]} */
export const DIRECTIONS = ["left", "up", "down", "right"];

/**
 * The cells of one row or column, starting at the side that its tiles slide towards.
 * @param {number} size
 * @param {Direction} direction
 * @param {number} line
 */
function cellsOf(size, direction, line) {
  const isRow = direction === "left" || direction === "right";
  const cells = Array.from({ length: size }, (_, n) => (isRow ? line * size + n : n * size + line));
  return direction === "left" || direction === "up" ? cells : cells.reverse();
}

/**
 * The ranks after a slide, its points, and where each tile went. Two paths with one end are a merge.
 * @param {number[]} before
 * @param {Direction} direction
 */
export function slide(before, direction) {
  const size = Math.sqrt(before.length);
  const ranks = before.map(() => 0);
  const paths = [];
  let points = 0;
  for (let line = 0; line < size; line++) {
    const cells = cellsOf(size, direction, line);
    let filled = 0;
    let mergeable = 0;
    for (const from of cells.filter((cell) => before[cell])) {
      const merges = before[from] === mergeable;
      const to = cells[merges ? filled - 1 : filled++];
      ranks[to] = before[from] + Number(merges);
      if (merges) points += 2 ** ranks[to];
      mergeable = merges ? 0 : before[from];
      paths.push({ from, to });
    }
  }
  return { ranks, points, paths };
}
