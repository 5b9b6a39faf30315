// The analysis board. It has the whole game, so stepping through it asks the bot nothing.

import { div, element } from "./dom.js";
import { announce } from "./frame.js";
import { Graph } from "./graph.js";
import { marked } from "./markup.js";
import { PastBoard } from "./past-board.js";
import { Practice } from "./practice.js";
import { ignoreSecondTap } from "./question.js";
import { directionOf, unpackGrades } from "./recording.js";
import { ARROWS, fill, Verdict } from "./verdict.js";

/** @import { Frame } from "./frame.js" */
/** @import { Command } from "./input.js" */
/** @import { AnalysisNews, Direction, PastGame, Practised, Screen, ToBot } from "./protocol.js" */
/** @import { Grade } from "./recording.js" */

const SPEEDS = [1, 2, 5, 15];
// In milliseconds. Safari throws if the address changes over ten times a second.
const MOVE_TIME = 600;
const ADDRESS_DELAY = 250;

export class Analysis {
  /** @type {PastGame | null} */
  #game = null;
  /** @type {PastBoard[]} */
  #boards = [];
  /** @type {Grade[]} */
  #grades = [];
  /** @type {number[]} */
  #mistakes = [];
  /** @type {Practice | null} */
  #practice = null;
  #position = 0;
  #last = 0;
  #speed = 0;
  #playing = 0;
  #addressing = 0;
  // The route that was last put in the address, or taken from it.
  #route = "";
  #lead = Object.assign(div(""), { id: "lead" });
  #graph = new Graph((position) => this.#seek(position));
  #verdict = new Verdict((direction) => this.#try(direction));
  #frame;
  #send;

  /**
   * @param {Frame} frame
   * @param {(message: ToBot) => void} send
   */
  constructor(frame, send) {
    this.#frame = frame;
    this.#send = send;
    element("step-back").onclick = () => this.obey("left");
    element("step-on").onclick = () => this.obey("right");
    element("next-mistake").onclick = () => this.obey("down");
    element("stop-practice").onclick = () => this.obey("continue");
    element("practise").onclick = () => this.#try(null);
    element("autoplay").onclick = () => this.#play(!this.#playing);
    element("speed").onclick = () => {
      this.#speed = (this.#speed + 1) % SPEEDS.length;
      this.#play(Boolean(this.#playing));
    };
  }

  get isOpen() {
    return Boolean(this.#game);
  }

  get isWaiting() {
    return Boolean(this.#practice?.isWaiting);
  }

  /** The page is about to show something else. */
  leave() {
    clearTimeout(this.#addressing);
    this.#play(false);
  }

  /**
   * The same game comes again after a lost connection, and then everything stays as it is.
   * @param {Screen} screen
   */
  begin({ analysis, route }) {
    const isSame = JSON.stringify(analysis) === JSON.stringify(this.#game);
    const isOther = analysis?.id !== this.#game?.id;
    const isElsewhere = isOther || (route !== this.#route && location.hash === `#${route}`);
    this.#game = analysis;
    if (!isSame) this.#practice = null;
    if (!analysis) return this.leave();
    this.#verdict.speak({ ...this.#frame.words, ...analysis.reasons });
    if (!isSame) this.#load(analysis);
    if (isElsewhere) this.#seek(Number(route.split("/")[2] ?? 1) - 1);
    else if (!this.#practice) this.#seek(this.#position);
    this.#practice?.resend();
  }

  /** @param {AnalysisNews} news */
  hear(news) {
    if (news.type === "practised") return this.#judge(news);
    if (news.type === "grading") return this.#showProgress(news.share);
    if (news.type === "ungraded") return element("summary").replaceChildren(marked(news.why));
    this.#grades = unpackGrades(news.grades);
    this.#mistakes = news.mistakes;
    const { options } = this.#grades[this.#grades.length - 1];
    const end = news.isLost ? 0 : Math.max(...options.map((option) => option?.worth ?? 0));
    const levels = Array.from({ length: this.#last + 1 }, (_, n) => this.#grades[n]?.best ?? end);
    this.#graph.draw(levels, news.mistakes, news.band);
    element("summary").replaceChildren(marked(news.summary));
    element("legend").textContent = `${news.legend} ${this.#frame.words.worths}`;
    announce(marked(news.summary));
    if (!this.#practice) this.#show();
  }

  /** @param {Command} command */
  obey(command) {
    const [here, mistakes] = [this.#position, this.#mistakes];
    if (this.#practice) {
      if (command in ARROWS) this.#try(/** @type {Direction} */ (command));
      if (command === "continue") this.#seek(here);
      return;
    }
    /** @type {Partial<Record<Command, number>>} */
    const targets = {
      left: here - 1,
      right: here + 1,
      up: mistakes.filter((n) => n < here).at(-1),
      down: mistakes.find((n) => n > here) ?? mistakes[0],
      first: 0,
      last: this.#last,
    };
    if (targets[command] === undefined) return;
    this.#seek(targets[command]);
    announce(`${element("position").textContent}. ${element("verdict").textContent}`);
  }

  /** @param {PastGame} game */
  #load({ sides, hasPoints, isGraded, summary, warning }) {
    this.#boards = sides.map((side) => new PastBoard(side, hasPoints));
    this.#last = Math.max(...sides.map((side) => side.moves.length));
    [this.#grades, this.#mistakes] = [[], []];
    const [mine, theirs] = this.#boards;
    element("sides").replaceChildren(...this.#boards.map((board) => board.element), this.#lead);
    element("analysis").classList.toggle("paired", Boolean(theirs));
    const lead = (/** @type {number} */ n) => mine.at(n).tally - (theirs?.at(n).tally ?? 0);
    this.#graph.draw(Array.from({ length: this.#last + 1 }, (_, n) => lead(n)));
    element("legend").textContent = this.#frame.words[theirs ? "lead" : "own-total"];
    element("summary").replaceChildren(marked(summary));
    element("warning").textContent = warning;
    if (isGraded) this.#showProgress(0);
  }

  /** @param {number} share */
  #showProgress(share) {
    const words = fill(this.#frame.words.grading, { share: this.#verdict.percent(share) });
    if (!this.#grades.length) element("summary").textContent = words;
  }

  /** @param {number} position */
  #seek(position) {
    if (this.#practice) this.#swap(null);
    this.#play(false);
    this.#position = Math.min(Math.max(position, 0), this.#last);
    this.#show();
  }

  /** @param {boolean} isOn */
  #play(isOn) {
    clearInterval(this.#playing);
    if (isOn && this.#position === this.#last) this.#seek(0);
    const step = () => {
      if (++this.#position === this.#last) this.#play(false);
      this.#show();
    };
    this.#playing = isOn ? setInterval(step, MOVE_TIME / SPEEDS[this.#speed]) : 0;
    element("autoplay").setAttribute("aria-pressed", String(isOn));
    element("speed").textContent = `${SPEEDS[this.#speed]}×`;
  }

  #show() {
    const [n, verdict, { words }] = [this.#position, this.#verdict, this.#frame];
    const [mine, theirs] = this.#boards.map((board) => board.at(n));
    for (const board of this.#boards) board.show(n, verdict.number(board.at(n).tally));
    const lead = mine.tally - (theirs?.tally ?? 0);
    this.#lead.textContent = `${lead > 0 ? "+" : ""}${verdict.number(lead)}`;
    const moves = { move: verdict.number(n + 1), moves: verdict.number(this.#last) };
    const where = n < this.#last ? fill(words["move-of"], moves) : words["last-position"];
    const tally = `${this.#game?.hasPoints ? words.points : words.score} ${verdict.number(mine.tally)}`;
    element("position").textContent = `${where} · ${tally}`;
    this.#graph.point(n);
    verdict.showOptions(this.#canPractise, mine.played, this.#grades[n]);
    verdict.say(mine.played ? verdict.sentence(mine.played, this.#grades[n]) : "");
    this.#showWays();
    clearTimeout(this.#addressing);
    this.#addressing = setTimeout(() => {
      // The player may have asked for another screen, which is on its way.
      if (!location.hash.startsWith(`#review/${this.#game?.id}`)) return;
      this.#route = `review/${this.#game?.id}/${n + 1}`;
      history.replaceState(null, "", `#${this.#route}`);
    }, ADDRESS_DELAY);
  }

  get #canPractise() {
    return Boolean(this.#game?.isGraded && this.#boards[0].at(this.#position).played);
  }

  #showWays() {
    const isOffered = this.#game?.isGraded && !this.#practice;
    element("next-mistake").hidden = element("practise").hidden = !isOffered;
    element("stop-practice").hidden = !this.#practice;
    element("next-mistake").setAttribute("aria-disabled", String(!this.#mistakes.length));
    element("practise").setAttribute("aria-disabled", String(!this.#canPractise));
    element("analysis").classList.toggle("practising", Boolean(this.#practice));
  }

  /** @param {Direction | null} direction A move of practice, which begins if it has not. */
  #try(direction) {
    if (!this.#practice && this.#canPractise) {
      const [mine, move] = [this.#boards[0], this.#position + 1];
      this.#play(false);
      this.#swap(new Practice(move, mine.at(this.#position).ranks, mine.tiles, this.#send));
      mine.describe(mine.at(this.#position).ranks);
      this.#verdict.showOptions(true);
      this.#verdict.say("");
      const note = fill(this.#frame.words.practice, { move: this.#verdict.number(move) });
      element("practice-note").textContent = note;
      announce(note);
    }
    if (direction) this.#practice?.play(direction);
  }

  /** @param {Practice | null} practice */
  #swap(practice) {
    this.#practice = practice;
    this.#showWays();
    ignoreSecondTap();
    element("sides").focus({ preventScroll: true });
  }

  /** @param {Practised} answer */
  #judge(answer) {
    const [practice, { last, notice }] = [this.#practice, answer];
    if (!practice?.hear(answer)) return;
    if (notice) this.#frame.notify(notice);
    if (!last) return;
    this.#boards[0].describe(practice.ranks);
    const said = this.#verdict.sentence(directionOf(last.played), unpackGrades(last.grades)[0]);
    this.#verdict.say(practice.isOver ? `${said}\n${this.#frame.words["practice-over"]}` : said);
    announce(element("verdict").textContent ?? "");
  }
}
