// Keys, swipes and buttons, all turned into the same few commands.

import { element, elements } from "./dom.js";
import { isAsking } from "./question.js";

/** @import { Direction } from "./protocol.js" */
/** @typedef {Direction | "undo" | "hint" | "restart" | "again" | "continue" | "resume" | "first" | "last"} Command */
/** @typedef {(command: Command, isRepeat?: boolean) => void} Obey */

/** @type {Record<string, Command>} By place on the keyboard, whatever letters are there. */
const BY_PLACE = { KeyW: "up", KeyA: "left", KeyS: "down", KeyD: "right" };
/** @type {Record<string, Command>} */
const BY_NAME = {
  arrowup: "up",
  arrowleft: "left",
  arrowdown: "down",
  arrowright: "right",
  u: "undo",
  backspace: "undo",
  h: "hint",
  n: "restart",
  escape: "continue",
  home: "first",
  end: "last",
};
// In milliseconds: a held key moves once for each slide.
const REPEAT = 100;
// In pixels. A long swipe moves before the finger lifts, and a flick moves when it does.
const SWIPE = 40;
const FLICK = 10;
// A thumb swings in an arc. Each pixel sideways asks for this many more before the swipe is sure.
const DOUBT = 4;

function isPlaying() {
  return element("sheet").hidden && element("trouble").hidden && !isAsking();
}

/** @param {EventTarget | null} target */
function isScrollable(target) {
  return target instanceof Element && Boolean(target.closest(".scrolls, .drags"));
}

/** @param {KeyboardEvent} event */
function commandOf({ key, code, altKey, ctrlKey, metaKey, shiftKey }) {
  // A keyboard with no Latin letters goes by where they would be.
  const name = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
  if (ctrlKey || metaKey) return name === "z" && !shiftKey && !altKey ? "undo" : undefined;
  return altKey ? undefined : (BY_PLACE[code] ?? BY_NAME[name]);
}

/** @param {Obey} obey */
function listenToKeys(obey) {
  let obeyedAt = 0;
  addEventListener("keydown", (event) => {
    // Held down, it would press each button that the last one gave the focus to.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    const command = commandOf(event);
    if (!command || !isPlaying()) return;
    event.preventDefault();
    if (event.repeat && event.timeStamp - obeyedAt < REPEAT) return;
    obeyedAt = event.timeStamp;
    obey(command, event.repeat);
  });
}

/** @param {Obey} obey */
function listenToSwipes(obey) {
  /** @type {PointerEvent | null} */
  let start = null;
  let hasSwiped = false;

  /**
   * @param {PointerEvent} event
   * @param {number} least
   * @param {number} doubt
   */
  function measure(event, least, doubt) {
    if (event.pointerId !== start?.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    const [short, long] = [Math.abs(across), Math.abs(down)].sort((a, b) => a - b);
    if (long < least + doubt * short) return;
    start = null;
    hasSwiped = true;
    if (Math.abs(across) > Math.abs(down)) obey(across > 0 ? "right" : "left");
    else obey(down > 0 ? "down" : "up");
  }

  addEventListener("pointerdown", (event) => {
    // A second finger is a pinch, not a move.
    start =
      event.isPrimary && event.button === 0 && isPlaying() && !isScrollable(event.target)
        ? event
        : null;
    hasSwiped = false;
  });
  addEventListener("pointermove", (event) => measure(event, SWIPE, DOUBT));
  addEventListener("pointerup", (event) => {
    const isOnButton = start?.target instanceof Element && start.target.closest("button, a");
    measure(event, isOnButton ? SWIPE : FLICK, 0);
    start = null;
  });
  addEventListener("pointercancel", () => {
    start = null;
  });
  // Otherwise the browser sees a fling, and takes the next tap as the finger that stops it.
  addEventListener(
    "touchmove",
    (event) => event.touches.length > 1 || isScrollable(event.target) || event.preventDefault(),
    {
      passive: false,
    },
  );
  // A swipe that began on a button does not press it as well.
  addEventListener(
    "click",
    (event) => {
      if (!hasSwiped || !event.detail) return;
      event.preventDefault();
      event.stopPropagation();
    },
    true,
  );
}

/** @param {Obey} obey */
export function listen(obey) {
  listenToKeys(obey);
  listenToSwipes(obey);
  for (const button of elements("[data-command]")) {
    button.onclick = ({ detail }) => {
      // After a mouse or a finger, a stray key must not press the button again.
      if (detail) element("stage").focus();
      obey(/** @type {Command} */ (button.dataset.command));
    };
  }
}
