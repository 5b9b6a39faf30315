// The few things that every part of the display needs.

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @returns {NodeListOf<HTMLElement>}
 */
export function elements(selector) {
  return document.querySelectorAll(selector);
}

/**
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function div(className, ...children) {
  const made = document.createElement("div");
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * For a player who has asked for less motion, it is over at once.
 * @param {Element} target
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(target, frames, timing) {
  return target.animate(frames, calm.matches ? 0 : { fill: "backwards", ...timing });
}
