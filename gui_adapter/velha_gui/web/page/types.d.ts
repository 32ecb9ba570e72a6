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
  retry: Answer;
  exercise: Exercise;
  attempt: Exercise & Answer;
  exercise_hint: { move: Peg };
  rules: { board: BoardKind; text: string[]; pictures: Picture[] };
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
  /** Where the proof that comes with Velha begins. */
  munich: { game: string; moves: string };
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
  loser: Side | null;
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
  /** The word for the opening book or for a proof, if the move is in one. */
  source: string;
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
  reason: Reason;
  /** The page sends both back with a second try. */
  played: { move: Peg; score: string };
  better: { move: Peg; score: string };
}

/** What the board shows of why a move was wrong. */
interface Reason {
  play: Peg[];
  threat: { cell: Cell; line: Cell[] } | null;
  /** The line that `play` completes, if it does. */
  line: Cell[] | null;
}

interface Answer {
  isRight: boolean;
  messages: string[];
  refutation: Reason | null;
}

interface Picture {
  title: string;
  beads: Record<Peg, Side[]>;
  line: Cell[];
}

type Tab = "lessons" | "puzzles";

/** A lesson, or the puzzles of one grade. */
interface Chapter {
  title: string;
  text: string;
  theme: string | null;
  exercises: [name: string, mark: "missed" | "helped" | "solved" | null][];
}

interface Exercise extends PositionInfo {
  name: string;
  title: string;
  /** Its index in `chapters`. */
  chapter: number;
  chapters: Chapter[];
  task: string;
  advice: string;
  side: Side;
  /** How many of the moves lead to its start. */
  opening: number;
  /** The play that follows the solution, once that is found. */
  rest: Peg[] | null;
  next: string;
  /** A sentence, once every exercise is solved. */
  closing: string[];
  /** The title of each theme that has puzzles. */
  themes: Record<string, string>;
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
  stage: import("./stage/stage.js").Stage;
  panel: HTMLElement;
  signal: AbortSignal;
  /** What the player has chosen in this view. It outlasts a change of language. */
  kept: {
    choices?: Record<string, string>;
    /** The four numbers of the board chooser, while they are shown. */
    sizes?: string[];
    tool?: string;
    savedGame?: string;
  };
}
