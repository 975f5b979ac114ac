// The JSON that passes between the page and the engines in ../src.

export type Square = [line: number, place: number];
export type Side = "human" | "computer";
export type Kind = "wythoff" | "chomp" | "nim" | "kayles" | "cram" | "notakto";
export type Link = Record<string, string>;
export type Action = "open" | "reply" | "undo" | { move: string };

/** `doubtful` characters at the end are dropped if the text cannot be read with them. */
export interface Question {
  text: string;
  misere: boolean;
  doubtful: number;
}

/** The boards' engine takes the first kind, and the box's the second. */
export type Request = { link: Link; action: Action; seed: number } | Question;

export interface Hint {
  nimber: number;
  lost: boolean;
}

export interface Choice {
  code: string;
  text: string;
  pressed: Square[];
  takes: Square[];
  leaves: string;
  hint: Hint | null;
}

export interface View {
  link: Link & { game: Kind };
  faults: string[];
  shape: number[];
  lines: boolean[][];
  notation: string;
  turn: Side;
  winner: Side | null;
  history: { side: Side; choice: Choice }[];
  moves: Choice[];
  lost: boolean | null;
  map: [Square, Hint][];
}

/** Nimbers of typed positions are text: they reach 2^64, past what a number holds exactly. */
export interface Option {
  text: string;
  to: string;
  nimber: string | null;
  wins: boolean;
}

export type Event =
  | { type: "view"; value: View }
  | { type: "error"; value: string }
  | { type: "badInput"; value: { message: string; before: string; after: string } }
  | { type: "position"; value: { read: string; printed: string; isOver: boolean; isUsuallyMisere: boolean } }
  | { type: "progress"; value: number | null }
  | { type: "lost"; value: boolean }
  | { type: "drawn"; value: null }
  | { type: "nimber"; value: string }
  | { type: "noNimber"; value: string }
  | { type: "winningMove"; value: { text: string; to: string } }
  | { type: "working"; value: { columns: string; reason: string } }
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
