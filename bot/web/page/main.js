// Joins the parts: input goes to the game, and what the bot says goes to the display.

import { Activity, isActivity } from "./activity.js";
import { Analysis } from "./analysis.js";
import { div, element, elements } from "./dom.js";
import { Frame } from "./frame.js";
import { Game } from "./game.js";
import { listen } from "./input.js";
import { isLink, Link } from "./link.js";
import { Live } from "./live.js";
import { marked, setClock } from "./markup.js";
import { Panel } from "./panel.js";
import { ask, askHint, withdraw } from "./question.js";
import { Socket } from "./socket.js";
import { Tiles } from "./tiles.js";

/** @import { Command } from "./input.js" */
/** @import { Button, Hello, Retry, Screen, ToPage } from "./protocol.js" */

const isWatchLink = () => location.hash.startsWith("#watch/");
const IS_WATCHER = isWatchLink();
const PAGE = 1 + Math.floor(Math.random() * 2 ** 48);

const entrance = isActivity ? new Activity() : new Link();
const frame = new Frame(press);
const panel = new Panel(frame, press);
const live = new Live(panel);
const socket = new Socket(hello, hear);
const game = new Game((message) => socket.send(message), new Tiles(element("board")), panel, frame);
const analysis = new Analysis(frame, (message) => socket.send(message));

let isConnected = false;
// The route that the bot has been asked for, while it has not answered.
/** @type {string | null} */
let asked = null;
let isActing = false;

function wantedRoute() {
  return /^#([a-z][a-z0-9/]{0,60})$/.exec(location.hash)?.[1] ?? "";
}

/** @returns {Promise<Hello>} */
async function hello() {
  if (IS_WATCHER) {
    asked = wantedRoute();
    return { type: "watch", route: asked };
  }
  const proof = await entrance.prove();
  // Presses that are waiting go to the game that they were made on.
  asked = game.isWaiting ? frame.route : wantedRoute();
  return { type: "hello", route: asked, page: PAGE, ...proof };
}

function open() {
  if (!isConnected || asked !== null) return;
  asked = wantedRoute();
  socket.send({ type: "open", route: asked });
}

/** @param {string} route */
function go(route) {
  analysis.leave();
  if (route !== wantedRoute()) history.pushState(null, "", `#${route}`);
  open();
}

/** @param {Button} button */
function press(button) {
  if ("route" in button) go(button.route);
  else if ("copy" in button) frame.copy(button.copy);
  else if ("command" in button) obey(button.command);
  else if (isConnected && !isActing) {
    isActing = true;
    socket.send({ type: "act", action: button.action, value: button.value });
  }
}

/** @param {Screen} screen */
function show(screen) {
  const hasLedOn = !screen.isAsked && asked === null && screen.route !== frame.route;
  frame.show(screen);
  live.begin(screen);
  game.follow(screen.view);
  analysis.begin(screen);
  if (hasLedOn) history.pushState(null, "", `#${screen.route}`);
  if (!screen.isAsked) return;
  if (!isConnected) game.resend();
  if (!isConnected && analysis.isOpen) frame.notify("");
  isConnected = true;
  frame.interrupt("");
  const hasMovedOn = asked !== wantedRoute();
  asked = null;
  if (hasMovedOn) open();
  else history.replaceState(null, "", `#${screen.route}`);
}

/**
 * @param {string} text
 * @param {Retry} [retry]
 */
function disconnect(text, retry) {
  isConnected = isActing = false;
  asked = null;
  if (retry === "over") return element("blocks").replaceChildren(div("", marked(text)));
  // A past game can be stepped through without the bot.
  if (analysis.isOpen && (retry ?? "soon") === "soon") return frame.notify(text, true);
  frame.interrupt(
    text + frame.counted(retry === "never" ? "uncounted" : "waiting", game.movesWaiting),
    retry,
  );
}

/** @param {ToPage | { type: "lost" }} message */
function hear(message) {
  // An answer would act on a game that the player was not asked about, or do nothing.
  if (["screen", "view", "goodbye", "lost"].includes(message.type)) withdraw();
  switch (message.type) {
    case "key":
      entrance.admitted(message);
      break;
    case "welcome":
      setClock(message.now);
      game.reconnected(message);
      frame.showAround(null, "");
      break;
    case "screen":
      show(message);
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
    case "live":
      live.show(message);
      break;
    case "grading":
    case "ungraded":
    case "graded":
    case "practised":
      analysis.hear(message);
      break;
    case "around":
      frame.showAround(message.offer, message.watchers);
      break;
    case "place":
      panel.figure("place", message.place);
      break;
    case "notice":
      isActing = false;
      frame.notify(message.notice);
      break;
    case "goodbye":
      return disconnect(message.text, message.retry);
    case "lost":
      return disconnect(frame.words.lost);
  }
  if (game.isWaiting || analysis.isWaiting || isActing || asked !== null) socket.expect();
}

/**
 * @param {Command} command
 * @param {boolean} isRepeat Whether it comes from a key that is being held down.
 */
function obey(command, isRepeat = false) {
  if (command === "resume") {
    frame.interrupt(frame.words.connecting);
    socket.open();
  }
  if (analysis.isOpen) return analysis.obey(command);
  if (!game.view || !isConnected || asked !== null || (isRepeat && game.isWaiting)) return;
  const { tools, ranks, ending } = game.view;
  const size = Math.sqrt(ranks.length);
  /** @param {number} size */
  const restart = (size) => game.play({ type: "restart", size });
  switch (command) {
    case "left":
    case "up":
    case "down":
    case "right":
      panel.putOffOutcome();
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
      if (tools.restart) ask(ending ? frame.words.restart : frame.words.question, size, restart);
      break;
    case "again":
      if (!game.isWaiting) restart(size);
      break;
    case "continue":
      panel.keepGoing();
  }
}

// Another link opened in this tab changes only the fragment.
addEventListener("hashchange", () => {
  analysis.leave();
  if (isLink() || IS_WATCHER || isWatchLink()) location.reload();
  else open();
});
document.body.classList.toggle("watching", IS_WATCHER);
for (const tab of elements("#tabs a")) {
  tab.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(tab.getAttribute("href")?.slice(1) ?? "");
  };
}
// On a phone's home screen there is no address bar to put a link in.
element("paste").hidden = isActivity || IS_WATCHER;
element("pasted").oninput = ({ target }) => {
  const token = /#\d+\.\d+\.\w{32}/.exec(/** @type {HTMLInputElement} */ (target).value);
  if (token) location.hash = token[0];
};
listen(obey);
socket.open();
