"""An engine that knows only the Universal Game Interface, and ignores every other command.

With the argument `strict` it exits unless its first line is `ugi`.
"""

import sys

from scripted import First


class UgiOnly(First):
    on_newgame = None
    greeted = False

    def hear(self, line):
        if "strict" in self.arguments and not self.greeted and line.strip() != "ugi":
            sys.exit(1)
        super().hear(line)

    def on_ugi(self, words):
        self.greeted = True
        self.say("id name ugi-only")
        self.say("ugiok")

    def on_uginewgame(self, words):
        self.moves = []


UgiOnly(*sys.argv[1:]).run()
