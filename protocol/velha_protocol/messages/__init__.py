"""The protocol's lines. Both ends of a pipe use this one reader and writer.

Every `parse_` function takes what follows a line's keyword, and raises `ValueError` with the cause.
"""

from velha_protocol.messages.keywords import MAX_LINE, split_keyword
from velha_protocol.messages.limits import MAX_MILLISECONDS, MAX_NODES, MAX_PLIES, Limit
from velha_protocol.messages.options import Option, check, combo, spin, string
from velha_protocol.messages.scores import Info, Score
