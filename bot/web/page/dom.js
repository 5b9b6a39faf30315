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
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(className: string, ...children: (Node | string)[]) => HTMLElement} */
export const div = (className, ...children) => make("div", className, ...children);

/**
 * For a player who has asked for less motion, it is over at once.
 * @param {Element} target
 * @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(target, frames, timing) {
  return target.animate(frames, calm.matches ? 0 : { fill: "backwards", ...timing });
}
