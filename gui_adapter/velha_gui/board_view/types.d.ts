// The board's vocabulary. Only the type checker reads this file.

interface BoardSize {
  width: number;
  length: number;
  height: number;
}

/** "x,y", each counted from 1. */
type Peg = string;
/** [x, y, level], each counted from 1. */
type Cell = number[];
/** 0 for White and 1 for Black. */
type Side = number;
/** The beads of each peg that has any, from the bottom. */
type Beads = Map<Peg, Side[]>;

/** What a board shows. */
interface Scene {
  beads: Beads;
  last?: Peg;
  /** The line that won. */
  line?: Cell[] | null;
  marks?: Mark[];
  /** A line that is worth a look, though nobody has it yet. */
  trace?: Cell[];
  /** A few characters over each of some pegs. */
  badges?: Map<Peg, Badge>;
  /** A small picture has no room for the numbers of the rows and columns. */
  hidesLabels?: boolean;
}

/** A ring on a cell. On an empty one, `side` adds the ghost of a bead. */
interface Mark {
  kind: "hint" | "threat" | "wrong" | "step" | "pointer";
  cell: Cell;
  side?: Side;
  text?: string;
}

interface Badge {
  text: string;
  tone: "best" | "plain" | "win" | "draw" | "loss";
}

/** A place on the canvas, and how wide a bead looks there. */
interface Spot {
  x: number;
  y: number;
  size: number;
}
