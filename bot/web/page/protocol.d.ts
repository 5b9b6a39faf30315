// What the page and the bot say to each other, as JSON. Its other half is bot/web/protocol.py.
// Every text, numbers included, arrives ready to show, in the player's language.

export type Direction = "left" | "up" | "down" | "right";

export type Gesture =
  | { type: "move"; direction: Direction }
  | { type: "undo" | "hint" | "hint-anyway" }
  | { type: "restart"; size: number };

export type Hello =
  { type: "hello"; tokens: string[] } | { type: "launch"; code: string; instance: string };

// A gesture with no `seen` is made on whatever the one before it leads to.
export type ToBot = Hello | (Gesture & { seen?: number }) | { type: "ping" };

export interface View {
  stamp: number;
  // Row by row: 0 is an empty cell, and n is the tile 2**n.
  ranks: number[];
  theme: string;
  title: string;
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
  ending: { heading: string; text: string } | null;
  // What led here.
  said: string;
  gained: string;
  justWon: boolean;
}

export interface Wording {
  language: string;
  words: Record<string, string>;
}

export type Welcome = {
  type: "welcome";
  key: string;
  accessToken: string | null;
  view: View;
} & Wording;

// Each gesture gets one, in order. Once one is dropped, so are those that were made on top of it.
export type Answer = { type: "answer"; dropped: boolean; view?: View; notice?: string };

export type Goodbye = { type: "goodbye"; text: string; retry: "soon" | "ask" | "never" };

export type ToPage =
  | Welcome
  | Answer
  | Goodbye
  | { type: "view"; view: View }
  | { type: "place"; place: string | null }
  | { type: "refused"; notice: string }
  | { type: "pong" };
