"""Game records: JSON lines and PGN."""

import json
from dataclasses import replace

import pytest

from velha_protocol import Position, Record, RecordError, append_record, read_records, write_records
from velha_protocol.records.pgn import format_pgn, parse_pgn

LINE = (
    '{"format": 1, "game": "n=4", "white": "a", "black": "b", "moves": ["(1,1)", "(4,4)"], '
    '"result": "1-0", "reason": "time"}'
)
FORFEIT = Record.from_json(LINE)
WON = Record.from_position(Position("classic", "1,1 1,2 2,1 2,2 3,1"), 'peão "x" \\', "b]")


def line_with(**changes):
    return json.dumps(json.loads(LINE) | changes)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.jsonl"


def test_the_stored_form():
    assert FORFEIT.to_json() == LINE
    assert (WON.result, WON.reason) == ("1-0", "line")


def test_unknown_keys_are_kept():
    line = line_with(venue={"room": [1, None]})
    assert Record.from_json(line).to_json() == line


def test_any_name_stays_on_one_line_of_utf8(path):
    append_record(path, replace(FORFEIT, white="a\n\u2028\x85", black="stray \udce9"))
    assert len(path.read_text(encoding="utf-8").splitlines()) == 1
    assert [(r.white, r.black) for r in read_records(path)] == [("a\n\u2028\x85", "stray ?")]


def test_a_record_cut_anywhere_costs_only_itself(path):
    whole = f"{LINE}\n{WON.to_json()}".encode()
    for size in range(len(LINE) + 1, len(whole) + 1):
        path.write_bytes(whole[:size])
        kept = [FORFEIT, WON] if size == len(whole) else [FORFEIT]
        assert list(read_records(path)) == kept
        append_record(path, FORFEIT, sync=False)
        assert list(read_records(path)) == [*kept, FORFEIT]


@pytest.mark.parametrize("start", ["", LINE[:30]])
@pytest.mark.parametrize("before", [[], [WON]])
def test_the_zeros_that_a_power_cut_leaves_cost_nothing(path, before, start):
    write_records(path, before)
    path.write_bytes(path.read_bytes() + start.encode() + bytes(4096))
    assert list(read_records(path)) == before
    append_record(path, FORFEIT, sync=False)
    assert list(read_records(path)) == [*before, FORFEIT]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_a_file_saved_by_an_editor(path, encoding, newline):
    path.write_bytes(f"{LINE}{newline} {WON.to_json()} {newline}".encode(encoding))
    assert list(read_records(path)) == [FORFEIT, WON]
    append_record(path, WON, sync=False)
    assert list(read_records(path)) == [FORFEIT, WON, WON]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (LINE[:40], "not a game record"),
        ("[1]", "JSON object"),
        pytest.param("[" * 100_000, "not a game record", id="deep"),
        (line_with(format=2), "format 2.*upgrade"),
        (line_with(format=None), "'format'"),
        (line_with(white=3), "'white'"),
        (line_with(game="n=40"), "1 to 16"),
        (line_with(moves="(1,1)"), "'moves'"),
        (line_with(moves=["a1"]), "'a1' is not a move"),
        (line_with(moves=["(1,1)", "(9,9)"]), r"ply 2, move \(9,9\)"),
        (line_with(reason="line"), r"1-0 \(line\), but its moves give \*"),
        (replace(WON, result="0-1").to_json(), r"0-1 \(line\), but its moves give 1-0"),
        (replace(WON, result="1/2-1/2", reason="time").to_json(), "its moves give 1-0"),
        (line_with(result="2-0"), "result '2-0'"),
        (line_with(reason="bored"), "reason 'bored'"),
    ],
)
def test_a_bad_line_is_named(path, line, why):
    path.write_text(f"{LINE}\n\n{line}\n{LINE}\n")
    with pytest.raises(RecordError, match=f"games.jsonl, line 3: .*{why}"):
        list(read_records(path))


@pytest.mark.parametrize(
    "last", [LINE * 3, f"{LINE} {LINE[:40]}", LINE[:40] + LINE, LINE.replace('"a",', '"a"')]
)
def test_only_the_start_of_one_record_is_torn(path, last):
    path.write_text(f"{LINE}\n{last}")
    for _ in range(2):
        with pytest.raises(RecordError, match="line 2: not a game record"):
            list(read_records(path))
        append_record(path, WON, sync=False)
    assert last in path.read_text()


def test_what_is_cut_is_kept_and_mentioned(path, caplog):
    timed = line_with(times=[None, 1.5e-7], detail="\x1b", duplicate=True)
    for size in range(1, len(timed)):
        path.write_text(timed[:size])
        append_record(path, WON, sync=False)
        assert list(read_records(path)) == [WON]
    kept = path.with_name("games.jsonl.torn")
    assert kept.read_text().splitlines() == [timed[:size] for size in range(1, len(timed))]
    assert str(kept) in caplog.text


@pytest.mark.parametrize(
    "change",
    [{"white": None}, {"moves": ["(9,9)"]}, {"reason": "line"}, {"extra": {"when": object()}}],
)
def test_nothing_is_written_that_could_not_be_read(path, change):
    for write in (append_record, lambda path, record: write_records(path, [record])):
        with pytest.raises(RecordError):
            write(path, replace(FORFEIT, **change))
    assert not list(path.parent.iterdir())


@pytest.mark.parametrize("moves", ["(1,1) (4,4)", ["1,1", "(4,4)"], [(1.0, 1.0), [4, 4]]])
def test_a_record_takes_its_game_and_moves_as_a_position_does(moves):
    assert Record("n=4", "a", "b", moves, "1-0", "time") == FORFEIT
    with pytest.raises(RecordError, match="'e4' is not a move"):
        replace(FORFEIT, moves="e4")


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("Time Forfeit", "time"),
        ("normal", "resigned"),
        ("abandoned", "crash"),
        ("other", "resigned"),
    ],
)
def test_the_standards_terminations(said, reason):
    [record] = parse_pgn(f'[Termination "{said}"]\n1. (1,1) 1-0')
    assert record.reason == reason
    assert next(parse_pgn(f'[Termination "{said}"]\n1. (1,1) *')).reason == "unfinished"


def test_a_failed_rewrite_loses_nothing(path):
    def records():
        yield WON
        raise OSError("disk full")

    write_records(path, [FORFEIT])
    with pytest.raises(OSError, match="disk full"):
        write_records(path, records())
    assert list(read_records(path)) == [FORFEIT]
    assert list(path.parent.iterdir()) == [path]


def test_pgn_round_trip():
    detailed = replace(FORFEIT, extra={"id": 7, "round": 3, "detail": "no 'bestmove' {in time}"})
    records = [WON, detailed, Record.from_position(Position("connect4"))]
    assert list(parse_pgn("".join(map(format_pgn, records)))) == records


def test_pgn_carries_the_games_number():
    assert '[GameId "7"]' in format_pgn(replace(FORFEIT, extra={"id": 7}))


def test_pgn_as_a_person_edits_it():
    text = '[game "CLASSIC"]\n1.(1,1) {good\nstart} 1... 1,2 ; a note\n2. ( 2 , 1 )! (2,2)?? 3,1'
    assert [record.position() for record in parse_pgn(text)] == [WON.position()]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('[Game "classic"]\n\n1. (1,1)\n(1,1)', r"line 4: move \(1,1\) is on a full peg"),
        ("1. (1,1) e4", "line 1: 'e4' is not a move"),
        ('\n[Format "2"]', "line 2: .*upgrade"),
        ('[Result "1-0"]\n1. (1,1) 0-1', "two results"),
        ('[Termination "line"]\n1. (1,1) 1-0', r"its moves give \*"),
        ('1. (1,1) {oops 1-0\n\n[White "a"]\n1. (2,2) {fine} *', "line 1: .*never closed"),
        ("1. 1,1,1", "'1,1,1' is not a move"),
        ("[White alone]", "cannot read the tag"),
        ('[Game "n=1"]\n1. (1,1) 0-1', "the moves give 1-0"),
    ],
)
def test_bad_pgn_is_named(text, why):
    with pytest.raises(RecordError, match=why):
        list(parse_pgn(text))


def test_a_wide_file_loses_nothing_to_an_append(path):
    path.write_text(f"{LINE}\n{LINE[:40]}", "utf-16")
    append_record(path, WON, sync=False)
    assert list(read_records(path)) == [FORFEIT, WON]
    assert path.with_name("games.jsonl.torn").read_text() == LINE[:40] + "\n"
    path.write_bytes(odd := f"{LINE}\n".encode("utf-16") + b"x")
    with pytest.raises(RecordError):
        append_record(path, WON, sync=False)
    assert path.read_bytes() == odd
