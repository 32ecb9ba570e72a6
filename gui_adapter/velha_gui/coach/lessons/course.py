"""The lessons: for each, a few sentences and some positions to play out.

An exercise's key is its name in the progress file. `tests/gui/coach/test_lessons.py` has the solver
check what the sentences claim.
"""

from velha_gui.coach.lessons.goals import Hold, TakeMostLines, Win
from velha_gui.coach.practice.deck import Chapter, Deck
from velha_gui.coach.practice.exercise import Exercise
from velha_gui.coach.themes import TITLES, Theme
from velha_gui.language import N_


def _lesson(theme: Theme, text: str, *exercises: Exercise) -> Chapter:
    return Chapter(TITLES[theme], exercises, text, theme)


RULES = Chapter(
    N_("The rules"),
    (
        Win("rules-row", N_("Complete the front row."), "1,4 1,1 2,4 2,1 3,4 4,2", 1),
        Win("rules-peg", N_("Four beads on one peg are a line too."), "2,3 3,3 2,3 3,2 2,3 4,1", 1),
        Win(
            "rules-level",
            N_("Your bead lands on top of the others. Look along level 2."),
            "1,4 2,4 2,4 3,4 3,4 4,4 1,4 2,1",
            1,
        ),
    ),
    N_(
        "White and Black take turns to drop a bead on one of the 16 pegs. A peg holds four beads, "
        "on levels 1 to 4 from the bottom. You win with four beads of your own colour in a "
        "straight line. A peg is named by two numbers: x from the left, and y from the back."
    ),
)
_LINES = _lesson(
    Theme.LINES,
    N_(
        "The board has 76 lines. A line may run along a level, cross a level from corner to "
        "corner, or go up a peg. It may also climb like a staircase, one level at each step. "
        "Those lines are the easiest to miss."
    ),
    Win("lines-across", N_("Cross level 1 from corner to corner."), "1,4 1,1 2,3 2,4 3,2 4,3", 1),
    Win(
        "lines-staircase",
        N_("Climb the staircase in the front row."),
        "1,4 2,4 2,4 3,4 4,4 3,4 3,4 4,4 1,1 4,4",
        1,
    ),
    Win(
        "lines-middle",
        N_("This line climbs through the middle, from one corner to the opposite one."),
        "1,4 2,3 2,3 3,2 4,1 3,2 3,2 4,1 2,4 4,1",
        1,
    ),
)
_BLOCKING = _lesson(
    Theme.BLOCKING,
    N_(
        "A threat is an empty cell that would complete a line. If your opponent can play on such "
        "a cell next, you must block it with a bead of your own, unless you can win at once. "
        "Look for threats before every move."
    ),
    Hold("blocking-row", N_("Black has three beads in a row."), "2,1 4,4 4,4 3,4 4,4 2,4"),
    Hold("blocking-gap", N_("The empty cell may be inside the line."), "4,2 3,3 3,3 3,4 1,4 3,1"),
    Hold(
        "blocking-staircase",
        N_("Look for a staircase."),
        "2,2 1,4 2,4 2,4 3,4 4,4 3,4 3,4 4,4 4,4",
    ),
)
_TWO_THREATS = _lesson(
    Theme.TWO_THREATS,
    N_(
        "A single threat is soon blocked. But one move blocks only one cell, so two threats at "
        "once win. Look for an empty cell where two of your lines cross, each with two of your "
        "beads and none of your opponent's."
    ),
    Win("two-rows", N_("Two rows cross on level 1."), "4,1 4,1 3,2 3,2 4,3 4,1 1,2 1,3", 2),
    Win("two-corner", N_("A corner joins many lines."), "2,3 3,3 3,1 2,4 2,1 2,1 3,2 3,1", 2),
)
_FLOATING = _lesson(
    Theme.FLOATING,
    N_(
        "A threat floats while the cell under it is empty. Nobody can take it or block it yet. "
        "If you play just under your opponent's threat, you lose at once. If you play just under "
        "your own, your opponent blocks it."
    ),
    Hold(
        "floating-corner",
        N_("The free corner at the front is tempting. What would Black play on top of it?"),
        "4,4 2,4 3,4 3,4 4,2 2,4 3,4 4,4",
    ),
    Hold(
        "floating-late",
        N_("Only one of your moves does not go under a black threat."),
        "bwbw,b,wbbw,bwbw/bbwb,wbwb,bwww,w/bbwb,wbww,wbwb,-/wwbb,bwwb,ww,bbwb",
    ),
)
_STACKED = _lesson(
    Theme.STACKED,
    N_(
        "Two threats are stacked when one lies just above the other, on the same peg. Your "
        "opponent has to block the lower one, and that bead holds yours up for the upper one."
    ),
    Win(
        "stacked-under",
        N_("Your threats on levels 2 and 3 are stacked. So this time, play just under them."),
        "-,b,-,-/-,-,b,-/b,-,-,-/bwwb,wwwb,bww,-",
        2,
    ),
    Win(
        "stacked-now",
        N_("One move makes both threats, in the front row."),
        "1,4 4,4 3,1 2,4 4,4 2,1 1,4 4,4 4,4 3,3 3,4 1,2",
        2,
    ),
)
_RUNS = _lesson(
    Theme.RUNS,
    N_(
        "While you make threats, your opponent has no time for anything but blocking. Each threat "
        "adds a bead of yours that may serve the next line. Plan the whole run before you begin: "
        "it must end in two threats, and no block may make a threat against you."
    ),
    Win(
        "runs-three",
        N_("One threat prepares two more."),
        "4,2 3,1 2,3 4,3 3,1 4,4 1,3 3,3 1,4 3,3",
        3,
    ),
    Win(
        "runs-four",
        N_("The whole run is on level 1."),
        "1,3 1,3 3,1 2,1 4,1 3,1 3,2 1,4 2,2 1,2",
        4,
    ),
)
_ODD = _lesson(
    Theme.ODD,
    N_(
        "Between good players the board fills up, until somebody has to play under a floating "
        "threat. Who that is depends on the threat's level. If the only threat is on level 3, "
        "Black runs out of other moves first. So White wants a threat on level 3."
    ),
    Win(
        "odd-keep",
        N_("You have a threat on level 3. Fill the other pegs, and leave Black to play under it."),
        "bwwb,bw,bbw,wbbw/bw,wbwb,wwbb,bbww/wwbw,b,wwbw,wbwb/bbwb,bbbw,bw,wwbw",
    ),
    Win(
        "odd-make",
        N_("Make a threat on level 3, and then wait."),
        "w,b,bbww,wwwb/wbwb,bb,bwbw,wwwb/b,wbww,bwbb,bbbw/wwwb,bww,wwbb,bbbw",
    ),
)
_EVEN = _lesson(
    Theme.EVEN,
    N_(
        "If the only threat is on level 2 or 4, White runs out of other moves first. So Black "
        "wants a threat on an even level. A lone threat on the wrong level does not win: its "
        "owner runs out first, has to play under it, and is blocked."
    ),
    Win(
        "even-keep",
        N_("You have a threat on level 2. Keep it, and let White make no threat."),
        "bwbw,-,wwbw,bbwb/wbbw,bbw,wwbw,b/bbwb,wwbw,bbwb,w/wwbb,bwbw,wbwb,wwwb",
    ),
    Win(
        "even-make",
        N_("White's threat is on level 4, the wrong level for White. Make your own there."),
        "bbwb,wbww,bwbw,wbbw/wbbw,b,wwbb,bbwb/ww,bwwb,w,wbwb/bw,bwb,wbwb,wwbw",
    ),
)
_UNDERCUTTING = _lesson(
    Theme.UNDERCUTTING,
    N_(
        "A peg fills from the bottom, so its lowest threat counts first. To undercut a threat is "
        "to make one of your own below it. If yours is just below, your opponent can reach theirs "
        "only after yours has been blocked, and then it is your turn to block."
    ),
    Win(
        "undercut-one",
        N_("Black would win on level 4. Make a threat on level 3, just under one of Black's."),
        "ww,wbbw,bbww,bwbw/bbwb,bwwb,b,wwbb/wwbb,wbbb,b,wbw/w,wwbw,wwbw,bbwb",
    ),
    Win(
        "undercut-stack",
        N_("Black has stacked threats. Make a threat under both."),
        "wb,bwb,bbbw,bwwb/bw,bbw,wbbb,wbww/-,-,bbw,wwwb/wbwb,wwwb,bwb,wwbw",
    ),
)
_COUNTING = _lesson(
    Theme.COUNTING,
    N_(
        "A safe move is one that does not go just under a floating threat. Count the safe moves "
        "that are left on all the pegs. If their number is odd on your turn, you get the last "
        "one. Whoever runs out must give up a threat, or lose. A new threat changes the count."
    ),
    Win(
        "counting-change",
        N_("As it stands, you run out first and lose your threat. Make a second one."),
        "bwbw,wwwb,bbbw,bwww/bw,-,wwbb,wbw/bbw,wwbw,-,wbwb/wbwb,bwbb,b,wbb",
    ),
    Win(
        "counting-keep",
        N_("The count is in your favour. Only one move keeps it so."),
        "wwwb,bbww,bwbb,ww/bbbw,w,wbww,bw/wbbw,bwbb,w,bb/wwbw,wbbw,bwbw,bbwb",
    ),
)
_CORNERS = _lesson(
    Theme.CORNERS,
    N_(
        "The eight corners of the cube and the eight cells in its middle lie on 7 lines each. "
        "Every other cell lies on 4. So good players take the corners first, and think twice "
        "before they open a cell in the middle. Velha has proved that White wins one such "
        "opening, the Munich position."
    ),
    TakeMostLines("corners-first", N_("Make the first move of the game."), ""),
    TakeMostLines("corners-last", N_("One corner is still free."), "1,1 4,4 1,4"),
    TakeMostLines(
        "corners-middle",
        N_("Black's last bead has opened a good cell."),
        "1,1 4,4 1,4 4,1 1,2 1,3 1,2 2,3",
    ),
)

_TACTICS = _LINES, _BLOCKING, _TWO_THREATS, _FLOATING, _STACKED, _RUNS
_STRATEGY = _ODD, _EVEN, _UNDERCUTTING, _COUNTING, _CORNERS
COURSE = Deck(N_("Lesson {number} of {total}"), (RULES, *_TACTICS, *_STRATEGY), is_course=True)
