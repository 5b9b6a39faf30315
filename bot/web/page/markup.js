// The bot's sentences, as chat gets them: **bold**, `a command`, <t:time:R> or F, and \ before a
// character that is only itself. Nothing in them is ever read as HTML.

import { elements, make } from "./dom.js";

const PARTS = /\\(.)|`(.*?)`|<t:(\d+):([RF])>|\*\*|./gsu;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} Each is used from two of it upwards. */
const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

// By how many seconds the bot's clock is ahead of this one.
let ahead = 0;

/** @param {number} time The bot's. */
export function setClock(time) {
  ahead = time - Date.now() / 1000;
}

/** The bot's time. */
export function now() {
  return Date.now() / 1000 + ahead;
}

/** @param {number} time */
function fromNow(time) {
  const left = time - now();
  const [unit, length] = UNITS.find(([, length]) => Math.abs(left) >= 2 * length) ?? ["second", 1];
  const format = new Intl.RelativeTimeFormat(document.documentElement.lang);
  return format.format((length > 1 ? Math.trunc : Math.ceil)(left / length), unit);
}

/** @param {number} time */
function inLocalTime(time) {
  const language = document.documentElement.lang;
  return new Date(time * 1000).toLocaleString(language, { dateStyle: "full", timeStyle: "short" });
}

/** @param {string} sentence */
export function marked(sentence) {
  const whole = document.createDocumentFragment();
  /** @type {ParentNode} */
  let into = whole;
  for (const [part, escaped, command, time, style] of sentence.matchAll(PARTS)) {
    if (part === "**") {
      into = into === whole ? whole.appendChild(make("b", "")) : whole;
    } else if (style === "F") {
      into.append(inLocalTime(Number(time)));
    } else if (time) {
      into.appendChild(make("time", "", fromNow(Number(time)))).dataset.time = time;
    } else {
      into.append(command ? make("code", "", command) : (escaped ?? part));
    }
  }
  whole.normalize();
  return whole;
}

setInterval(() => {
  for (const time of elements("time")) {
    const text = fromNow(Number(time.dataset.time));
    if (time.textContent !== text) time.textContent = text;
  }
}, 200);
