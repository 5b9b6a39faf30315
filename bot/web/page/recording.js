// Unpacking a past game and its grades. bot/web/analysis_json.py packs them.

import { DIRECTIONS, slide } from "./rules.js";

/** @import { Direction, PackedGrades, Side } from "./protocol.js" */
/** @typedef {ReturnType<typeof unpackGrades>[number]} Grade */
/** @typedef {{ ranks: number[], tally: number, played?: Direction }} Position */

const POINTS = 16;
const BLOCKED = 0xffff;

/** @param {string} letter */
export const directionOf = (letter) => DIRECTIONS["LUDR".indexOf(letter)];

/** @param {string} text */
const bytesOf = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/**
 * The start and every position after it, each with the move that was then made.
 * @param {Side} side
 * @param {boolean} hasPoints
 */
export function unpackPositions({ start, moves, tiles }, hasPoints) {
  /** @type {Position[]} */
  const positions = [{ ranks: start, tally: 0 }];
  for (const [n, tile] of bytesOf(tiles).entries()) {
    const last = positions[n];
    last.played = directionOf(moves[n]);
    const { ranks, points } = slide(last.ranks, last.played);
    ranks[tile >> 1] = 1 + (tile & 1);
    const earned = hasPoints ? ranks.filter((rank) => !rank).length : points;
    positions.push({ ranks, tally: last.tally + earned });
  }
  return positions;
}

/** @param {PackedGrades} packed */
export function unpackGrades({ worths, better, risks, faults }) {
  const units = new DataView(bytesOf(worths).buffer);
  return Array.from(better, (letter, n) => {
    const options = DIRECTIONS.map((_, way) => {
      const worth = units.getUint16(8 * n + 2 * way);
      return worth === BLOCKED ? null : { worth: worth * POINTS, risk: risks[n]?.[way] ?? 0 };
    });
    const best = options["LUDR".indexOf(letter)]?.worth ?? 0;
    return { options, best, better: directionOf(letter), fault: faults[n] };
  });
}
