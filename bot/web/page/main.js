// Joins the parts: input goes to the game, and what the bot says goes to the display.

import { Activity, isActivity } from "./activity.js";
import { element } from "./dom.js";
import { Game } from "./game.js";
import { listen } from "./input.js";
import { Line } from "./line.js";
import { Link } from "./link.js";
import { Panel } from "./panel.js";
import { ask, askHint, withdraw } from "./question.js";
import { Tiles } from "./tiles.js";

/** @import { Command } from "./input.js" */
/** @import { ToPage } from "./protocol.js" */

const entrance = isActivity ? new Activity() : new Link();
const panel = new Panel();
const line = new Line(hello, hear);
const game = new Game((message) => line.send(message), new Tiles(), panel);

async function hello() {
  const message = await entrance.hello();
  if (!message) panel.interrupt(panel.words.declined, true);
  return message;
}

/** @param {ToPage | { type: "lost" }} message */
function hear(message) {
  // An answer would act on a game that the player was not asked about, or do nothing.
  if (["view", "goodbye", "lost"].includes(message.type)) withdraw();
  switch (message.type) {
    case "welcome":
      entrance.welcomed(message);
      panel.speak(message);
      panel.interrupt("");
      game.follow(message.view);
      break;
    case "answer":
      game.answered(message);
      // A player who has pressed on has left the question behind.
      if (message.view?.asksHint && !game.isWaiting) {
        askHint(() => game.play({ type: "hint-anyway" }));
      }
      break;
    case "view":
      game.follow(message.view);
      break;
    case "place":
      panel.figure("place", message.place);
      break;
    case "refused":
      panel.notify(message.notice);
      break;
    case "goodbye":
      game.disconnect();
      panel.interrupt(message.text, message.retry === "ask");
      break;
    case "lost":
      game.disconnect();
      panel.interrupt(panel.words.lost);
  }
  if (game.isWaiting) line.expect();
}

/**
 * @param {Command} command
 * @param {boolean} isRepeat Whether it comes from a key that is being held down.
 */
function obey(command, isRepeat = false) {
  if (command === "resume") {
    panel.interrupt(panel.words.connecting);
    line.open();
  }
  if (!game.view || (isRepeat && game.isWaiting)) return;
  const { tools, ranks, ending } = game.view;
  const size = Math.sqrt(ranks.length);
  /** @param {number} size */
  const restart = (size) => game.play({ type: "restart", size });
  switch (command) {
    case "left":
    case "up":
    case "down":
    case "right":
      // An undo or a new game may be on its way to a board that has ended.
      if ((tools.move || game.isWaiting) && !panel.isCelebrating) {
        game.play({ type: "move", direction: command });
      }
      break;
    case "undo":
    case "hint":
      if (game.isWaiting ? command in tools : tools[command]) game.play({ type: command });
      break;
    case "restart":
      if (tools.restart) ask(ending ? panel.words.restart : panel.words.question, size, restart);
      break;
    case "again":
      if (!game.isWaiting) restart(size);
      break;
    case "continue":
      panel.keepGoing();
  }
}

// Until the bot says who is playing, the page speaks the browser's language.
panel.speak(JSON.parse(element("wording").textContent ?? ""));
// Only once it can be seen, so that Enter never presses a button unseen.
element("outcome").onanimationend = () => {
  /** @type {HTMLElement | null} */ (
    element("outcome").querySelector("button:not([hidden])")
  )?.focus();
};
element("stage").focus();
listen(obey);
line.open();
