"""Engines that each behave, or misbehave, in one way: `scripted.py BEHAVIOUR [ARGUMENT...]`.

A behaviour is a class below, named in lower case with hyphens: `DiesAtStart` is `dies-at-start`.
They import next to nothing, so that tests can start hundreds of them.
"""

import os
import sys
import time

FOREVER = 120  # seconds: longer than any test, yet a stray engine goes away by itself
NAMED_BOARDS = {"classic": (3, 3, 1), "connect4": (7, 1, 6)}


def board_size(settings):
    words = dict(word.split("=") for word in settings or ["n=4"])
    if "game" in words:
        return NAMED_BOARDS[words["game"]]
    return tuple(int(words.get(key) or words["n"]) for key in ("width", "length", "height"))


class First:
    """A sound engine that does the least it must, and plays the first free peg."""

    def __init__(self, *arguments):
        self.arguments = arguments
        self.size = board_size([])
        self.moves = []
        self.games = 0

    def say(self, line):
        print(line, flush=True)

    def run(self):
        for line in sys.stdin:
            self.hear(line)

    def hear(self, line):
        command, *words = line.split() or [""]
        if handler := getattr(self, f"on_{command}", None):
            handler(words)

    def on_isready(self, words):
        self.say("readyok")

    def on_newgame(self, words):
        self.size = board_size(words)
        self.moves = []
        self.games += 1

    def on_position(self, words):
        self.moves = [word for word in words if word.startswith("(")]

    def on_go(self, words):
        self.say(f"bestmove {self.choose()}")

    def on_quit(self, words):
        sys.exit()

    def free_pegs(self):
        width, length, height = self.size
        pegs = (f"({x},{y})" for y in range(1, length + 1) for x in range(1, width + 1))
        return [peg for peg in pegs if self.moves.count(peg) < height]

    def choose(self):
        return self.free_pegs()[0]


# Sound engines


class Scatter(First):
    """Plays a peg that depends only on the moves so far and on its argument."""

    def choose(self):
        from zlib import crc32

        pegs = self.free_pegs()
        return pegs[crc32(repr((self.arguments, self.moves)).encode()) % len(pegs)]


class Scores(First):
    def on_go(self, words):
        self.say(f"info depth 0 plies 1 score cp {len(self.moves)} nodes 1 time 0")
        super().on_go(words)


class Thinks(First):
    """Takes as many seconds a move as its argument says: late, if the limit is lower."""

    def on_go(self, words):
        time.sleep(float(self.arguments[0]))
        super().on_go(words)


class SlowStart(First):
    def run(self):
        time.sleep(float(self.arguments[0]) if self.arguments else 3)
        super().run()


class Untidy(First):
    """Plays as `first`, among tabs, CRLF, chatter and a name in Latin-1."""

    def say(self, line):
        sys.stdout.buffer.write(b"\r\ndepura\xe7\xe3o \x1b[31m[bold]\r\n")
        sys.stdout.buffer.write(b" \t" + line.encode("latin-1") + b"  \r\n")
        sys.stdout.buffer.flush()

    def on_velha(self, words):
        self.say("id name Peão")
        self.say("velhaok")

    def on_go(self, words):
        self.say("bestmove\t" + self.choose().replace(",", ", "))


class FloodsStderr(First):
    def on_newgame(self, words):
        for _ in range(100):
            sys.stderr.write(("x" * 99 + "\n") * 1000)
        super().on_newgame(words)


class NoOpenings(First):
    def on_velha(self, words):
        self.say("id openings none")
        self.say("velhaok")


class OneGame(First):
    """Exits when it is asked for a second game."""

    def on_newgame(self, words):
        if self.games:
            sys.exit()
        super().on_newgame(words)


class IgnoresQuit(First):
    def on_quit(self, words):
        time.sleep(FOREVER)


class TakesASeat(First):
    """Holds one of N lock files in a folder while it lives, and exits if all are held."""

    def run(self):
        import fcntl

        folder, seats = self.arguments
        for seat in [*range(int(seats))] * 3:  # seats change hands while it looks
            try:
                fcntl.flock(os.open(f"{folder}/{seat}", os.O_CREAT), fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            return super().run()
        return sys.exit("no seat is free")


class WaitsForAFile(Scatter):
    """Stalls in its Nth game until the file FILE exists, and makes FILE.PARENT-PID meanwhile."""

    def on_go(self, words):
        path, game = self.arguments
        while self.games >= int(game) and not os.access(path, os.F_OK):
            os.close(os.open(f"{path}.{os.getppid()}", os.O_CREAT))
            time.sleep(0.02)
        super().on_go(words)


class AnswersTwice(First):
    def on_go(self, words):
        os.write(1, f"bestmove {self.choose()}\nbestmove (17,17)\n".encode())


class Grumbles(Untidy):
    def on_go(self, words):
        self.say("error no book, so I search")
        super().on_go(words)


class RepeatsItself(First):
    def on_go(self, words):
        super().on_go(words)
        time.sleep(0.02)
        super().on_go(words)


class NamesItsEnvironment(First):
    """Plays an illegal move that quotes the variables that its arguments name."""

    def choose(self):
        return ",".join(os.environ.get(name, "unset") for name in self.arguments)


class PondersInChildren(First):
    """After each move it starts a child that works a little and exits."""

    def on_go(self, words):
        super().on_go(words)
        if not (child := os.fork()):
            while time.process_time() < 0.1:
                pass
            os._exit(0)
        os.waitpid(child, 0)


class Ponders(First):
    """Keeps a processor busy on the opponent's time."""

    def run(self):
        import threading

        threading.Thread(target=burn, daemon=True).start()
        super().run()


def burn():
    end = time.monotonic() + FOREVER
    while time.monotonic() < end:
        pass


# Faulty engines


class DiesAtStart(First):
    def run(self):
        sys.exit("cannot open weights.bin")


class DiesAtNewgame(First):
    def on_newgame(self, words):
        sys.exit("no such board")


class Mute(First):
    """Never answers anything."""

    def run(self):
        time.sleep(FOREVER)


class Unflushed(First):
    def run(self):
        self.buffered = os.fdopen(os.dup(1), "w")
        super().run()

    def say(self, line):
        self.buffered.write(line + "\n")


class Hangs(First):
    def on_go(self, words):
        time.sleep(FOREVER)


class InfoForEver(First):
    def on_go(self, words):
        while True:
            self.say("info depth 1 score cp 0")


class EndlessLine(First):
    def on_go(self, words):
        while True:
            sys.stdout.write("x" * 65536)


class Crashes(First):
    def on_go(self, words):
        print("index 64 is out of range", file=sys.stderr, flush=True)
        os._exit(3)


class CrashesOnce(Crashes):
    """Crashes unless the file that its argument names exists, which it then makes."""

    def on_go(self, words):
        if os.access(self.arguments[0], os.F_OK):
            return First.on_go(self, words)
        os.close(os.open(self.arguments[0], os.O_CREAT))
        return super().on_go(words)


class ClosesOutput(First):
    def on_go(self, words):
        os.close(1)
        time.sleep(FOREVER)


class HalfAnswer(First):
    def on_go(self, words):
        os.write(1, b"bestmove (1,")
        os._exit(0)


class OffBoard(First):
    def choose(self):
        return "(17,17)"


class FullPeg(First):
    """Plays the first peg whether or not it has room."""

    def choose(self):
        return "(1,1)"


class Gibberish(First):
    def choose(self):
        return "\x1b[2J[red]banana"


class MemoryHog(First):
    """Fills as many megabytes as its argument says."""

    def on_go(self, words):
        self.hoard = b"x" * (int(self.arguments[0]) << 20)
        time.sleep(FOREVER)


def behaviour(name):
    return globals()[name.title().replace("-", "")]


if __name__ == "__main__":
    behaviour(sys.argv[1])(*sys.argv[2:]).run()
