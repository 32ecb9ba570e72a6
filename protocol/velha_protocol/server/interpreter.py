"""What each command of the protocol does. The order in which they run is `inbox`'s concern."""

from binascii import b2a_base64
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic

from velha_protocol.messages import (
    MAX_PLIES,
    Info,
    Limit,
    Option,
    Score,
    spin,
    split_keyword,
    string,
)
from velha_protocol.messages.commands import parse_go, parse_position, parse_setoption
from velha_protocol.messages.replies import format_info
from velha_protocol.rules import DEFAULT_GAME, MAX_SIZE, Color, Game, Position, parse_moves, rewound
from velha_protocol.server.inbox import Inbox, Request
from velha_protocol.server.player import Player, StopSignal
from velha_protocol.text import check_range, printable, quoted, whole_number

HELP = """\
velha                             name the engine and list its options
isready                           answer readyok
setoption name NAME value VALUE   set an option
newgame [SETTINGS]                empty the board: n=4, game=classic, width=5 length=5 height=1 k=4
position [startpos | fen BOARD] [moves MOVE...]     set the board; a move is (x,y)
go LIMIT...                       search: depth D, plies P, movetime MS, nodes N, infinite,
                                  wtime MS btime MS winc MS binc MS, solve [outcome],
                                  and last, searchmoves MOVE...
go perft N                        count the games of N plies
go certify loss | draw            prove, for a checker, that the mover gets no more than that
book                              list the moves of the opening book and of the proofs
bench                             search fixed positions, and count the nodes
stop                              end the search
show | eval | help                the board | its static score | this list
ugi | uci                         speak that dialect, in which depth counts plies
quit                              exit"""

_BARE_COMMANDS = (
    *("velha", "ugi", "uci", "isready", "stop", "quit"),
    *("bench", "book", "show", "eval", "help"),
)
_UCI_SCORES = {"win": 20_000, "draw": 0, "loss": -20_000}
_UGI_RESULTS = {"1-0": "p1win", "0-1": "p2win", "1/2-1/2": "draw", "*": "none"}


class Interpreter:
    """An engine's state between commands. A refused command leaves it as it was."""

    def __init__(self, player: Player, inbox: Inbox, say: Callable[[str], None]) -> None:
        self._player = player
        self._inbox = inbox
        self._say = say
        self._position = Position(DEFAULT_GAME)
        self._position_text = ""
        self._protocol = "velha"
        self._options = self._declare_options()

    def _declare_options(self) -> dict[str, Option]:
        options = [
            *self._player.options(),
            string("Game", str(DEFAULT_GAME), lambda text: self._start(Game.parse(text))),
            spin("n", DEFAULT_GAME.k, 1, MAX_SIZE, lambda n: self._start(Game(n, n, n, n))),
        ]
        return {option.name.lower(): option for option in options}

    def run(self, request: Request) -> None:
        """Carry out one command, or say why not."""
        try:
            if request.too_long:
                raise ValueError("the line is above 1 MB")
            self._dispatch(request)
        except (ValueError, MemoryError) as error:
            self._say(f"error {printable(str(error) or 'out of memory', 500)}")
            if request.keyword == "go":
                self._say("bestmove none")

    def set_option(self, name: str, value: str) -> None:
        """Raises `ValueError` for an unknown name or a bad value."""
        if name.lower() not in self._options:
            known = ", ".join(option.name for option in self._options.values())
            raise ValueError(f"unknown option {quoted(name)}: there are {known}")
        self._options[name.lower()].apply(value)

    def bench(self, stop: StopSignal, remark: Callable[[str], None]) -> None:
        """Run the player's fixed search, and report its speed. `remark` gets the details."""
        self._begin_search()
        started = monotonic()
        nodes, details = self._player.bench(stop)
        total = Info(nodes=nodes, time=round((monotonic() - started) * 1000))
        if stop.is_set():
            self._say("info string bench was stopped before its end")
        else:
            for line in details:
                remark(line)
            self._say(f"bench nodes {total.nodes} time {total.time} nps {total.nps}")

    def _dispatch(self, request: Request) -> None:
        match request.keyword, request.text:
            case "position", text:
                self._position = (
                    self._extend_position(text)
                    or self._shorten_position(text)
                    or self._replay_position(text)
                )
                self._position_text = text
            case "go", _:
                self._go(request)
            case "isready", "":
                self._prepare()
                self._say("readyok")
            case "newgame" | "uginewgame" | "ucinewgame", text:
                self._start(Game.parse(text) if text else self._position.game)
            case "setoption", text:
                self.set_option(*parse_setoption(text))
            case "query", text:
                self._say(f"response {self._query(text.lower())}")
            case ("velha" | "ugi" | "uci") as protocol, "":
                self._handshake(protocol)
            case "bench", "":
                self.bench(request.stop, lambda line: self._say(f"info string {line}"))
            case "book", "":
                self._book()
            case "show", "":
                self._show()
            case "eval", "":
                self._say(f"eval {self._evaluate()}")
            case "help", "":
                self._say(HELP)
            case "stop", "":
                pass  # it acted when it arrived
            case "debug" | "ponderhit" | "register", _ if self._protocol != "velha":
                pass  # `ponderhit` acted when it arrived, and the others have nothing to do
            case keyword, text if keyword in _BARE_COMMANDS:
                raise ValueError(f"{keyword} takes nothing after it, but got {quoted(text)}")
            case keyword, text:
                raise ValueError(f"unknown command {quoted(keyword or text)}: 'help' lists them")

    def _prepare(self) -> None:
        if notice := self._player.prepare():
            self._say(f"info string {notice}")

    def _begin_search(self, *, endless: bool = False) -> None:
        self._prepare()
        self._inbox.begin_search(endless=endless)

    def _handshake(self, protocol: str) -> None:
        self._protocol = protocol
        self._options = self._declare_options()  # a default may depend on the board
        player = self._player
        lines = [f"id name {printable(player.name)}", f"id author {printable(player.author)}"]
        if not player.takes_openings:
            lines.append("id openings none")
        lines += [f"option name {o.name} {o.declaration}" for o in self._options.values()]
        self._say("\n".join([*lines, f"{protocol}ok"]))

    def _start(self, game: Game) -> None:
        self._player.new_game(game)
        self._position, self._position_text = Position(game), ""

    def _extend_position(self, text: str) -> Position | None:
        """In a game each `position` repeats the last, so only its new moves need playing."""
        if self._position.moves and f"{text} ".startswith(f"{self._position_text} "):
            with suppress(ValueError):
                position = self._position.copy()
                for move in parse_moves(text[len(self._position_text) :]):
                    position.push(move)
                return position
        return None

    def _shorten_position(self, text: str) -> Position | None:
        """A review goes backwards, and taking a move back is far cheaper than playing the rest."""
        if "moves" in text and text.endswith(")") and self._position_text.startswith(f"{text} ("):
            taken_back = parse_moves(self._position_text[len(text) :])
            return rewound(self._position, len(self._position.moves) - len(taken_back))
        return None

    def _replay_position(self, text: str) -> Position:
        fen, moves = parse_position(text)
        game = self._position.game
        position = Position.from_fen(game, fen) if fen else Position(game)
        for move in moves:
            position.push(move)
        return position

    def _go(self, request: Request) -> None:
        keyword, rest = split_keyword(request.text)
        if keyword == "perft":
            self._perft(whole_number(rest, "perft"), request.stop)
            return
        if keyword == "certify":
            self._certify(rest.lower(), request.stop)
            return
        limit = self._normalised(parse_go(request.text, depth_in_plies=self._protocol != "velha"))
        if self._position.is_over:
            self._say("bestmove none")
            return
        for move in limit.searchmoves:
            self._position.landing(move)
        endless = limit.infinite or request.is_ponder
        self._begin_search(endless=endless)
        move = self._player.choose(self._position.copy(), limit, request.stop, self._report)
        if endless:
            self._inbox.hold_move(request, infinite=limit.infinite)
        self._say(f"bestmove {move}")

    def _normalised(self, limit: Limit) -> Limit:
        """Any other limit overrides `infinite`. With no limit at all, search for one second."""
        own_clock = limit.clock(self._position.turn)[0]
        bounds = (limit.max_plies, limit.movetime, limit.nodes, limit.solve, own_clock)
        if any(bound is not None for bound in bounds):
            return replace(limit, infinite=False) if limit.infinite else limit
        return limit if limit.infinite else replace(limit, movetime=1000)

    def _report(self, info: Info) -> None:
        if self._protocol == "uci" and info.score and info.score.kind in _UCI_SCORES:
            info = replace(info, score=Score("cp", _UCI_SCORES[info.score.kind]))
        self._say(format_info(info, depth_in_plies=self._protocol != "velha"))

    def _perft(self, plies: int, stop: StopSignal) -> None:
        position = self._position
        if check_range("perft", plies, 0, MAX_PLIES) == 0:
            self._say("perft 1")
            return
        counts = dict.fromkeys(position.legal_moves(), 0)
        if counts and plies <= position.game.cells - len(position.beads):
            self._begin_search()
            counts |= self._player.perft(position.copy(), plies, stop)
            if stop.is_set():  # a partial count must not pass for the answer
                self._say("info string perft was stopped before its end\nbestmove none")
                return
        lines = [f"{move} {count}" for move, count in counts.items()]
        self._say("\n".join([*lines, f"perft {sum(counts.values())}"]))

    def _certify(self, outcome: str, stop: StopSignal) -> None:
        if outcome not in ("loss", "draw"):
            raise ValueError(f"certify takes loss or draw, not {quoted(outcome)}")
        if self._position.is_over:
            raise ValueError("the game is over, so there is nothing to certify")

        def send(steps: bytes) -> None:
            self._say(f"certificate {b2a_base64(steps, newline=False).decode()}")

        self._begin_search()
        started = monotonic()
        info = self._player.certify(self._position.copy(), outcome, stop, send)
        self._say(f"info nodes {info.nodes} time {round((monotonic() - started) * 1000)}")
        if stop.is_set():
            self._say("info string certify was stopped, perhaps before its end")
        self._say(f"bestmove {info.pv[0] if info.pv else 'none'}")

    def _book(self) -> None:
        scores = {} if self._position.is_over else self._player.book(self._position.copy())
        self._say("".join(f"book {move} {score}\n" for move, score in scores.items()) + "bookok")

    def _show(self) -> None:
        position = self._position
        state = f"result {position.result}" if position.is_over else f"turn {position.turn}"
        self._say(f"{position}\n\nsettings {position.game}\n{state}\nfen {position.fen()}")

    def _evaluate(self) -> Score:
        if self._position.is_over:
            return Score("loss" if self._position.winner else "draw")
        return self._player.evaluate(self._position.copy())

    def _query(self, question: str) -> str:
        if question == "p1turn":
            return str(self._position.turn is Color.WHITE).lower()
        if question == "gameover":
            return str(self._position.is_over).lower()
        if question == "result":
            return _UGI_RESULTS[self._position.result]
        raise ValueError(f"query takes p1turn, gameover or result, not {quoted(question)}")
