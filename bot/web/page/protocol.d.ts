// What the page and the bot say to each other, as JSON. Its other half is bot/web/protocol.py.
// Every text, numbers included, arrives in the player's language. markup.js reads the markup.

export type Direction = "left" | "up" | "down" | "right";

export type Gesture =
  | { type: "move"; direction: Direction }
  | { type: "undo" | "hint" | "hint-anyway" }
  | { type: "restart"; size: number };

// One with no `seen` is made on whatever the one before it leads to.
export type Press = Gesture & { number: number; seen?: number };

export type Proof =
  | { key: string; link: string; claimant: string }
  | { code: string; instance: string }
  | { failure: string };

// An empty route asks for the link's game.
export type Hello =
  ({ type: "hello"; route: string; page: number } & Proof) | { type: "watch"; route: string };

export type ToBot =
  | Hello
  | Press
  | { type: "open"; route: string }
  | { type: "act"; action: string; value: string }
  // A whole run of practice, from before that move. Each salt deals other tiles.
  | { type: "practise"; move: number; salt: number; letters: string }
  | { type: "ping" };

export type Button = { label: string; strong?: boolean } & (
  | { route: string }
  | { action: string; value: string }
  | { copy: string }
  | { command: "again" }
);

export type Block =
  | { kind: "text"; text: string; style: "" | "heading" | "small" }
  | { kind: "buttons"; buttons: Button[] }
  | { kind: "item"; text: string; detail: string; buttons: Button[] }
  | { kind: "menu"; label: string; options: Button[]; chosen: number }
  | { kind: "table"; rows: string[][]; own: number | null };

export interface View {
  game: string;
  stamp: number;
  // Row by row: 0 is an empty cell, and n is the tile 2**n.
  ranks: number[];
  alt: string;
  status: string;
  // How the game counts in the rankings.
  mark: string;
  // Null where the mode has no such thing.
  figures: Record<"score" | "best" | "moves" | "left", string | null>;
  // A tool that the mode lacks is left out, and one that cannot be used just now is false.
  tools: Partial<Record<Gesture["type"], boolean>>;
  hint: Direction | null;
  // The hint was not given: it would take the game out of the rankings.
  asksHint: boolean;
  hasWon: boolean;
  hasPoints: boolean;
  hasSizes: boolean;
  ending: { heading: string; blocks: Block[] } | null;
  // What led here.
  said: string;
  gained: string;
  // What a win offers. It comes with the first view that has won.
  win: Block[];
}

export interface Player {
  id: string;
  // Plain text.
  name: string;
  place: string;
  progress: string;
  // Null while the board is secret.
  ranks: number[] | null;
  alt?: string;
}

// A race, or a game that is being watched. The players are in the order of their places.
export type LiveMessage = {
  type: "live";
  status: string;
  opensAt: number | null;
  // For a racer at their board, who is sent only their nearest rivals.
  standing?: string;
  players: Player[];
};

// `moves` is letters of LUDR. `tiles` is base64: for each move twice the new tile's cell, plus 1 for a 4.
export type Side = { name: string; start: number[]; moves: string; tiles: string };

export interface PastGame {
  id: string;
  // The player's own, and any rival's.
  sides: Side[];
  hasPoints: boolean;
  isGraded: boolean;
  summary: string;
  warning: string;
  // A sentence for each kind of fault, with its blanks.
  reasons: Record<number, string>;
}

export interface PackedGrades {
  // Base64: for each move, four 16-bit numbers in the order LUDR.
  worths: string;
  better: string;
  // By move, for those that have any. A fault is its kind, a tile, and a figure for each move.
  risks: Record<number, number[] | undefined>;
  faults: Record<number, number[] | undefined>;
}

// With no ranks it was refused, and the notice says why.
export type Practised = {
  type: "practised";
  salt: number;
  letters: string;
  ranks?: number[];
  last?: { played: string; grades: PackedGrades } | null;
  notice?: string;
};

export type AnalysisNews =
  | Practised
  | { type: "grading"; share: number }
  | { type: "ungraded"; why: string }
  | {
      type: "graded";
      grades: PackedGrades;
      isLost: boolean;
      mistakes: number[];
      band: [number, number] | null;
      summary: string;
      legend: string;
    };

export interface Wording {
  language: string;
  words: Record<string, string>;
}

export type Key = { type: "key"; key: string; accessToken: string | null };

// With the number of this page's last press that was saved, and the stamp that it led to.
export type Welcome = { type: "welcome"; now: number; saved: number; stamp: number };

export type Screen = Wording & {
  type: "screen";
  // Whether it answers a hello or an open. Otherwise the screen has changed, or a button led on.
  isAsked: boolean;
  route: string;
  // Empty for a watcher, who is nobody.
  theme: string;
  title: string;
  about: string[];
  // It has one of these three.
  blocks: Block[];
  view: View | null;
  analysis: PastGame | null;
  // On a racer's screen, their id among the players.
  you: string | null;
};

// Each press gets one, in order. Once one is dropped, so are those that were made on top of it.
export type Answer = {
  type: "answer";
  number: number;
  dropped: boolean;
  view?: View;
  notice?: string;
};

// After "over", what the page shows stays there.
export type Retry = "soon" | "ask" | "never" | "over";

export type Goodbye = { type: "goodbye"; text: string; retry: Retry };

export type ToPage =
  | Key
  | Welcome
  | Screen
  | Answer
  | Goodbye
  | LiveMessage
  | AnalysisNews
  | { type: "around"; offer: Button | null; watchers: string }
  | { type: "view"; view: View }
  | { type: "place"; place: string | null }
  // Each act gets one, which may be empty.
  | { type: "notice"; notice: string }
  | { type: "pong" };
