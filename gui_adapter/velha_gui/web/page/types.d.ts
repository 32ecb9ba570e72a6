// What the server answers. Only the type checker reads this file.

/** Each call, and its result. */
interface Calls {
  setup: Setup;
  suggestion: { skill: number };
  position: Facts;
  typed: Facts;
  threats: { marks: Mark[]; words: string[] };
  hint: { move: Peg; words: string };
  analyse: Ranking;
  new_game: Match;
  rematch: Match;
  game: Match;
  move: Match;
  undo: Match;
  resign: Match;
  reply: Match;
  hurry: object;
  review: Reviewed;
  retry: { mended: boolean; words: string[] };
  puzzle: Puzzle;
  attempt: Puzzle & { said: string[] };
  puzzle_hint: { move: Peg };
  library: { games: (SavedGame | UnreadGame)[]; page: number; pages: number };
  import_games: { words: string };
  export_games: { text: string; unread: number };
  remove_game: object;
}

/** What the slow calls report as they go. */
interface Reports {
  analyse: Ranking;
  review: { game?: Played; judged?: Judged };
}

interface Setup {
  messages: Record<string, string>;
  /** The one that the command line chose. */
  language: string | null;
  address: string;
  unfinished: string | null;
  levels: Record<string, string>;
  mostSkill: number;
  mostDepth: number;
  mostFileBytes: number;
}

interface BoardKind extends BoardSize {
  k: number;
  /** The settings, as the protocol writes them. */
  game: string;
}

/** A position as requests and addresses name it. */
type Place = { game: string; fen: string; moves: string };

interface Facts {
  board: BoardKind;
  /** The fen before `moves`, unless they start from the empty board. */
  start: string;
  moves: Peg[];
  fen: string;
  line: Cell[] | null;
  /** How the game ended, if it has. */
  verdict: string[] | null;
}

interface Played extends Facts {
  players: string[];
  people: Side[];
  /** How many of the moves were given, not played. */
  opening: number;
}

interface Match extends Played {
  name: string;
  nextSkill: number | null;
  nextStep: string;
  /** The page had not shown the game as it stood, so what it asked for was not done. */
  wasBehind?: true;
}

interface Ranking {
  moves: RankedMove[];
  status: string;
}

interface RankedMove {
  /** The move, and then what is expected. */
  play: Peg[];
  isBest: boolean;
  chances: number;
  outcome: "win" | "draw" | "loss" | null;
  /** The most moves to the end, if that is proved. */
  moves: number | null;
  words: string;
}

interface Reviewed {
  game: Played;
  judged: Judged[];
  remark: string;
}

interface Judged {
  /** The moves before it. */
  ply: number;
  side: Side;
  /** The mover's chances. */
  before: number;
  after: number;
  sign: string;
  mistake?: Mistake;
}

interface Mistake {
  blame: string;
  reason: string;
  advice: string;
  cell: Cell;
  line: Cell[];
  play: Peg[];
  verdict: { move: Peg; rival: Peg };
}

interface Puzzle extends Facts {
  name: string;
  title: string;
  /** Its place in `grades`. */
  grade: number;
  task: string;
  advice: string;
  side: Side;
  found: number;
  opening: number;
  /** The play that follows the solution, once that is found. */
  rest: Peg[] | null;
  next: string;
  grades: { title: string; puzzles: [string, "missed" | "helped" | "solved" | null][] }[];
  boards: string[];
  /** Of the player's files of puzzles. */
  faults: string[];
}

interface UnreadGame {
  name: string;
  played: string;
  fault: string;
}

interface SavedGame extends Facts {
  name: string;
  played: string;
  players: string[];
  result: string;
}

/** What a view is given. It ends when `signal` aborts. */
interface Visit {
  fields: URLSearchParams;
  setup: Setup;
  stage: import("./stage.js").Stage;
  panel: HTMLElement;
  signal: AbortSignal;
}
