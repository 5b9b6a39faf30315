// The questions: before a new game, where its size is chosen too, and before one hint too many.

import { element } from "./dom.js";

// The second half of a double tap must not answer a question that it has not seen.
const DOUBLE_TAP = 400;

const sizes = /** @type {HTMLFormElement} */ (element("sizes"));
/** @type {HTMLDialogElement | undefined} The last to be shown. */
let dialog;
let changedAt = -DOUBLE_TAP;

addEventListener(
  "click",
  (event) => {
    const isByPointer = event.detail > 0;
    const isFixed =
      event.target instanceof Element && event.target.closest("#tabs, #arrows, #steps, select");
    if (isByPointer && !isFixed && performance.now() - changedAt < DOUBLE_TAP) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

/** Buttons have just come or gone. */
export function ignoreSecondTap() {
  changedAt = performance.now();
}

export function isAsking() {
  return Boolean(dialog?.open);
}

export function withdraw() {
  if (isAsking()) ignoreSecondTap();
  dialog?.close();
}

/**
 * @param {string} id The dialog's.
 * @param {string} yes The id of its button that agrees.
 * @param {() => void} agreed
 */
function show(id, yes, agreed) {
  dialog = /** @type {HTMLDialogElement} */ (element(id));
  dialog.onsubmit = (event) => {
    ignoreSecondTap();
    if (event.submitter === element(yes)) agreed();
  };
  ignoreSecondTap();
  // The focus comes back to here. On the button that asked, a stray space would ask again.
  element("stage").focus();
  dialog.showModal();
}

/**
 * @param {string} question
 * @param {number} size
 * @param {(size: number) => void} start
 */
export function ask(question, size, start) {
  element("question-text").textContent = question;
  sizes.size.value = String(size);
  show("question", "start", () => start(Number(sizes.size.value)));
}

/** @param {() => void} hint */
export function askHint(hint) {
  if (!isAsking()) show("hint-question", "hint-anyway", hint);
}
