// Drawing what a screen or an ending is made of. bot/web/screens/ decides what that is.

import { div, make } from "./dom.js";
import { marked } from "./markup.js";

/** @import { Block, Button } from "./protocol.js" */
/** @typedef {(button: Button) => void} OnPress */

/**
 * @param {Button[]} buttons
 * @param {OnPress} press
 */
function row(buttons, press) {
  const made = buttons.map((button) => {
    const drawn = make("button", button.strong ? "strong" : "", marked(button.label));
    drawn.onclick = () => press(button);
    return drawn;
  });
  return div("buttons", ...made);
}

/**
 * @param {Extract<Block, { kind: "menu" }>} block
 * @param {OnPress} press
 */
function menu({ label, options, chosen }, press) {
  const select = make(
    "select",
    "",
    ...options.map((each) => make("option", "", marked(each.label))),
  );
  if (chosen < 0) select.add(Object.assign(new Option(label), { hidden: true }));
  const show = () => {
    select.selectedIndex = chosen < 0 ? options.length : chosen;
  };
  show();
  select.setAttribute("aria-label", label);
  select.onchange = () => {
    press(options[select.selectedIndex]);
    // The bot may refuse. If it agrees, it sends the screen again.
    show();
  };
  return select;
}

/**
 * @param {Block} block
 * @param {OnPress} press
 */
function drawn(block, press) {
  switch (block.kind) {
    case "text":
      return make(block.style === "heading" ? "h2" : "p", block.style, marked(block.text));
    case "buttons":
      return row(block.buttons, press);
    case "item": {
      const words = [make("p", "", marked(block.text)), make("p", "small", marked(block.detail))];
      return div("item", div("", ...words), row(block.buttons, press));
    }
    case "menu":
      return menu(block, press);
    case "table": {
      const rows = block.rows.map((cells, n) =>
        make(
          "tr",
          n === block.own ? "own" : "",
          ...cells.map((cell) => make("td", "", marked(cell))),
        ),
      );
      return make("table", "", ...rows);
    }
  }
}

/**
 * A menu keeps the keyboard's focus. A button does not, as another may take its place.
 * @param {HTMLElement} target
 * @param {Block[]} blocks
 * @param {OnPress} press
 */
export function draw(target, blocks, press) {
  const menus = () => [...target.querySelectorAll("select")];
  const focused = menus().findIndex((each) => each.matches(":focus"));
  target.replaceChildren(...blocks.map((block) => drawn(block, press)));
  menus()[focused]?.focus();
}
