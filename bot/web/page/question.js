// The question before a new game, where its size is chosen too.

import { element } from "./dom.js";

// The second half of a double tap must not answer a question that it has not seen.
const DOUBLE_TAP = 400;

const dialog = /** @type {HTMLDialogElement} */ (element("question"));
const form = /** @type {HTMLFormElement} */ (element("sizes"));
let changedAt = -DOUBLE_TAP;

addEventListener(
  "click",
  (event) => {
    const isByPointer = event.detail > 0;
    if (isByPointer && performance.now() - changedAt < DOUBLE_TAP) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

export function isAsking() {
  return dialog.open;
}

export function withdraw() {
  if (dialog.open) changedAt = performance.now();
  dialog.close();
}

/**
 * @param {string} question
 * @param {number} size
 * @param {(size: number) => void} start
 */
export function ask(question, size, start) {
  element("question-text").textContent = question;
  form.size.value = String(size);
  form.onsubmit = (event) => {
    changedAt = performance.now();
    if (event.submitter === element("start")) start(Number(form.size.value));
  };
  changedAt = performance.now();
  dialog.showModal();
}
