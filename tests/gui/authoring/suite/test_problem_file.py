import tracemalloc

import pytest

from velha_gui.authoring.suite.problem_file import read_problems
from velha_gui.errors import InputError
from velha_protocol import Game, Limit, Position, Score

TABLE = "game\tmoves\toutcome\tkeeping\nclassic\t(1,1) (2,1)\twin\t(1,2) (2,2)\n"


@pytest.fixture
def read(tmp_path):
    def problems(text, encoding="utf-8"):
        (tmp_path / "positions").write_bytes(text.encode(encoding))
        return read_problems(tmp_path / "positions", Game())

    return problems


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "utf-8-sig"),
        (TABLE.upper().replace("\n", "\r\n\r\n"), "utf-16"),
        ("Posições, with their moves\n# a note\n" + TABLE.replace("\t", ";") + ";;;\n", "cp1252"),
        ('keeping,note,game,moves,outcome\n"(1,2) (2,2)",x,classic,"(1,1) (2,1)",win', "utf-8"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text, encoding):
    [problem] = read(text, encoding)
    assert Position(problem.game, problem.moves) == Position("classic", "(1,1) (2,1)")
    assert (problem.score, problem.best) == (Score("win"), ((1, 2), (2, 2)))


@pytest.mark.parametrize(
    ("text", "go"),
    [
        ("moves\tplies\tfastest\n(1,1)\t5\t(2,2)", "plies 5 nodes 9"),
        (TABLE, "nodes 9 solve outcome"),
        ("moves\n(1,1) (2,2)", "nodes 9 solve outcome"),
        ("4455 18", "nodes 9 solve"),
    ],
)
def test_the_engine_is_asked_for_what_the_file_knows(read, text, go):
    assert str(read(text)[0].limit(Limit(nodes=9))) == go


def test_some_right_and_wrong_moves_leave_the_others_open(read):
    [problem] = read("moves\toutcome\tgood\tbad\n(1,1)\twin\t(4,4) (1,4)\t(2,1)")
    verdicts = [problem.judge(move, None, cut_short=False) for move in [(1, 4), (2, 1), (3, 3)]]
    assert verdicts == ["right", "wrong", "open"]


def test_connect_four_scores_become_distances(read):
    problems = read("445566 18\n44556 -18\n4455 18\n1212123 18\n4 0\n")
    assert [str(p.score) for p in problems] == ["mate 1", "mate -1", "mate 2", "mate 1", "draw"]
    assert Position(problems[1].game, problems[1].moves) == Position(
        "connect4", "(4,1) (4,1) (5,1) (5,1) (6,1)"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "holds no position"),
        ("game\tmoves\n", "a heading, but no rows"),
        ("game\tmovs\nn=4\t(1,1)", "`moves` column"),
        ("moves\n\n(1,1) (5,5)", r"line 3: move \(5,5\) is off the board"),
        ("moves,beads\n(1,1),1", "line 2: 3 cells stand under 2 headings"),
        ("moves\tmoves\n(1,1)\t(2,2)", "two columns called moves"),
        ("moves\toutcome\n(1,1)\tmaybe", "line 2: the outcome must be"),
        ("beads\tmoves\n#REF!\t(1,1)", "beads needs a whole number"),
        ("beads\tmoves\n2.0\t(1,1)", "beads is 2, but there are 1"),
        ("moves\tplies\n(1,1)\t4", "odd number of plies"),
        ("moves\tkeeping\n(1,1)\t(9,9)", "off the board"),
        ("game\tmoves\nn=1\t(1,1)", "end the game"),
        ("44 1\n48 1", "line 2: .*off the board"),
        ("44 1\n44", "line 2: '44' is not the columns"),
        ("44 30", "no position of 2 beads"),
    ],
)
def test_a_bad_file_is_refused_with_the_line_and_the_cause(read, text, words):
    with pytest.raises(InputError, match=words):
        read(text)


def test_a_problem_takes_no_more_memory_on_a_large_board(tmp_path):
    path, peaks = tmp_path / "problems.tsv", []
    for game in "n=4", "n=16":
        path.write_text("game\tmoves\n" + f"{game}\t(1,1)\n" * 3000)
        tracemalloc.start()
        problems = read_problems(path, Game())
        peaks.append(tracemalloc.get_traced_memory()[1] / len(problems))
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


@pytest.mark.parametrize("plies", ["3.0", "3E+00", "\uff13"])
def test_a_table_as_a_spreadsheet_or_a_chat_gives_it(tmp_path, plies):
    (tmp_path / "table").write_text(f"```\nmoves\tplies\n(1,1)\t{plies}\n```\n", "utf-8")
    assert [problem.plies for problem in read_problems(tmp_path / "table", Game())] == [3]
