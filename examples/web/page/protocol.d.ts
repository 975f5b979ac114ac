// The JSON that passes between the page and the engines in ../src.

export type Square = [line: number, place: number];
export type Side = "human" | "computer";
export type Kind = "wythoff" | "chomp" | "nim";
export type Link = Record<string, string>;
export type Action = "open" | "reply" | "undo" | { move: Square };

/** The boards' engine takes the first kind, and the box's takes a position's text. */
export type Request = { link: Link; action: Action; seed: number } | string;

export interface Choice {
  square: Square;
  text: string;
  leaves: number[];
}

export interface Hint {
  square: Square;
  nimber: number;
  lost: boolean;
}

export interface View {
  link: Link & { game: Kind };
  shape: number[];
  counts: number[];
  notation: string;
  turn: Side;
  winner: Side | null;
  lost: boolean;
  history: { side: Side; square: Square; text: string; from: number[] }[];
  moves: Choice[];
  hints: Hint[];
}

/** Nimbers of typed positions are text: they reach 2^64, past what a number holds exactly. */
export interface Option {
  text: string;
  to: string;
  nimber: string;
}

export type Event =
  | { type: "view"; value: View }
  | { type: "error"; value: string }
  | { type: "badInput"; value: { message: string; before: string; after: string } }
  | { type: "position"; value: string }
  | { type: "progress"; value: number | null }
  | { type: "lost"; value: boolean }
  | { type: "nimber"; value: string }
  | { type: "winningMove"; value: { text: string; to: string } }
  | { type: "option"; value: Option }
  | { type: "mex"; value: { of: string[]; is: string } }
  | { type: "tooManyOptions"; value: number };

export interface Exports {
  memory: WebAssembly.Memory;
  resize_buffer(length: number): void;
  buffer_address(): number;
  begin(): void;
  next_event(): number;
}
