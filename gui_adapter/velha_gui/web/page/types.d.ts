// What the server answers. Only the type checker reads this file.

/** Each call, and its result. */
interface Calls {
  setup: Setup;
  suggestion: { skill: number };
  position: PositionInfo;
  pasted: PositionInfo;
  threats: { marks: Mark[]; words: string[] };
  hint: { move: Peg; words: string };
  analyse: Ranking;
  new_game: LiveGame;
  rematch: LiveGame;
  game: LiveGame;
  move: LiveGame;
  undo: LiveGame;
  resign: LiveGame;
  reply: LiveGame;
  move_now: object;
  review: Review;
  retry: { isCorrect: boolean; words: string[] };
  puzzle: Puzzle;
  attempt: Puzzle & { messages: string[] };
  puzzle_hint: { move: Peg };
  library: { games: (SavedGame | UnreadableGame)[]; page: number; pages: number };
  import_games: { words: string };
  export_games: { text: string; unread: number; next: number | null };
  remove_game: object;
}

/** What the slow calls report as they go. */
interface Reports {
  analyse: Ranking;
  review: { game?: GameInfo; judged?: JudgedMove };
}

interface Setup {
  messages: Record<string, string>;
  /** The language that the command line chose. */
  language: string | null;
  address: string;
  unfinished: string | null;
  presets: Record<string, string>;
  maxSkill: number;
  maxDepth: number;
  maxFileBytes: number;
}

interface BoardKind extends BoardSize {
  k: number;
  /** The settings, as the protocol writes them. */
  game: string;
}

/** A position as requests and addresses name it. */
type PositionFields = { game: string; fen: string; moves: string };

interface PositionInfo {
  board: BoardKind;
  /** The fen before `moves`, unless they start from the empty board. */
  start: string;
  moves: Peg[];
  fen: string;
  line: Cell[] | null;
  /** How the game ended, if it has. */
  verdict: string[] | null;
}

interface GameInfo extends PositionInfo {
  players: string[];
  people: Side[];
  /** How many of the first moves only set up the starting position. */
  opening: number;
}

interface LiveGame extends GameInfo {
  name: string;
  nextSkill: number | null;
  nextStep: string;
  /** The page showed an outdated game, so its request was not carried out. */
  wasBehind?: true;
}

interface Ranking {
  moves: RankedMove[];
  status: string;
}

interface RankedMove {
  /** The move, then the expected replies. */
  play: Peg[];
  isBest: boolean;
  chances: number;
  outcome: "win" | "draw" | "loss" | null;
  /** The number of moves to the end, if that is proved. */
  moves: number | null;
  words: string;
}

interface Review {
  game: GameInfo;
  judged: JudgedMove[];
  remark: string;
}

interface JudgedMove {
  /** The number of moves before it. */
  ply: number;
  side: Side;
  /** The mover's winning chances before and after the move, in percent. */
  before: number;
  after: number;
  sign: string;
  mistake?: Mistake;
}

interface Mistake {
  criticism: string;
  explanation: string;
  advice: string;
  cell: Cell;
  line: Cell[];
  play: Peg[];
  /** The page sends it back with a second try. */
  judgement: { move: Peg; alternative: Peg };
}

interface Puzzle extends PositionInfo {
  name: string;
  title: string;
  /** Its index in `grades`. */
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
  /** About the player's puzzle files that cannot be read. */
  warnings: string[];
}

interface UnreadableGame {
  name: string;
  played: string;
  error: string;
}

interface SavedGame extends PositionInfo {
  name: string;
  played: string;
  players: string[];
  result: string;
}

/** What a view is given. It ends when `signal` aborts. */
interface ViewContext {
  fields: URLSearchParams;
  setup: Setup;
  stage: import("./stage.js").Stage;
  panel: HTMLElement;
  signal: AbortSignal;
  /** What the player has chosen in this view. It outlasts a change of language. */
  kept: {
    choices?: Record<string, string>;
    /** The four numbers of the board chooser, while they are shown. */
    sizes?: string[];
    tool?: string;
    showsThreats?: boolean;
    savedGame?: string;
  };
}
