// The analysis board's graph, which is also the slider for choosing a move.

import { element } from "./dom.js";

// More points than a phone has pixels would only slow the drawing.
const MOST_POINTS = 500;

export class Graph {
  #last = 1;

  /** @param {(position: number) => void} seek */
  constructor(seek) {
    const graph = element("graph");
    /** @param {PointerEvent} event */
    const follow = ({ clientX }) => {
      const { x, width } = graph.getBoundingClientRect();
      seek(Math.round(((clientX - x) / width) * this.#last));
    };
    graph.onpointerdown = (event) => {
      graph.setPointerCapture(event.pointerId);
      follow(event);
    };
    graph.onpointermove = (event) => graph.hasPointerCapture(event.pointerId) && follow(event);
  }

  /**
   * @param {number[]} levels One for each position.
   * @param {number[]} marked
   * @param {[number, number] | null} band
   */
  draw(levels, marked = [], band = null) {
    this.#last = levels.length - 1;
    const low = levels.reduce((a, b) => Math.min(a, b), 0);
    const high = levels.reduce((a, b) => Math.max(a, b), 1);
    /** @param {number} n */
    const x = (n) => n / this.#last;
    /** @param {number} level */
    const y = (level) => 0.05 + (0.9 * (high - level)) / (high - low);
    const every = Math.ceil(levels.length / MOST_POINTS);
    const line = levels.flatMap((level, n) =>
      n % every && n < this.#last ? [] : `${x(n)} ${y(level)}`,
    );
    element("graph-area").setAttribute("d", `M0 ${y(0)} ${line.join(" ")} V${y(0)}Z`);
    const dots = marked.map((n) => `M${x(n)} ${y(levels[n])}h0`);
    element("graph-marks").setAttribute("d", dots.join(""));
    const shade = band ? `M${x(band[0])} -1H${x(band[1])}V2H${x(band[0])}Z` : "";
    element("graph-band").setAttribute("d", shade);
    element("graph").setAttribute("aria-valuemax", String(levels.length));
  }

  /** @param {number} position */
  point(position) {
    element("graph-cursor").style.transform = `translateX(${(100 * position) / this.#last}cqw)`;
    element("graph").setAttribute("aria-valuenow", String(position + 1));
  }
}
