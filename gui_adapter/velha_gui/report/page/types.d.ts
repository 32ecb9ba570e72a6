// What page_data.py and views.py hand to the scripts. Only the type checker reads this file.

interface Table {
  columns: string[];
  standings: Standing[];
}

interface Results extends Table {
  notes: string[];
  match: string[];
  /** Empty unless there are several. */
  byBoard: (Table & { name: string })[];
  /** The page's words for the columns and for the causes of a forfeit. */
  headings: Record<string, string>;
  /** The causes of a forfeit. */
  forfeits: string[];
  /** By entrant: its name as it is shown, and as the records and the address have it. */
  names: string[];
  keys: string[];
  /** `moves` has each peg as the game's players write it. */
  boards: (BoardSize & { name: string; moves: string[] })[];
  /** The number of each game, in the order in which the file holds them. */
  numbers: number[];
  games: Game[];
}

interface Standing {
  entrant: number;
  cells: Record<string, string>;
  elo: number | null;
  error: number | null;
  forfeits: Record<string, number>;
  /** By opponent: wins, draws and losses. */
  against: Record<number, number[]>;
}

interface Game {
  /** Filled in by the page, from `numbers`. */
  number: number;
  board: number;
  /** White, then Black. */
  players: number[];
  result: string;
  reason: string;
  /** For White and Black: `resigned` or the cause of its forfeit, if it lost so. */
  lostBy?: (string | null)[];
  round?: number;
  opening?: number;
  detail?: string;
  duplicate?: boolean;
  // The file has the rest under the key `replay`.
  /** Pegs, numbered in reading order from 0. */
  moves: number[];
  /** The winning line's cells, as [x, y, level]. */
  line?: number[][];
  scores?: (number | string | null)[];
  times?: (number | null)[];
}

interface Filters {
  entrant?: number;
  opponent?: number;
  ending?: string;
}

/** What an address stands for. With no `game` to show, `missing` says why. */
interface View {
  filters: Filters;
  games: Game[];
  game?: Game;
  missing?: string;
  section?: string;
  /** How many moves are on the board, if not all. */
  ply?: number;
}
