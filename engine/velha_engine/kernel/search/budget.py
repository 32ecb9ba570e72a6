"""Counts nodes, and says when a search must end."""

import cython

if not cython.compiled:
    from velha_engine.kernel.native.per_thread import PerThread
    from velha_engine.kernel.native.primitives import seconds
    from velha_engine.kernel.native.types import Flag, Int, as_bytes


@cython.final
@cython.cclass
class Budget(PerThread):
    """Once `spent` is set, every score that comes back means nothing."""

    nodes: Int
    spent: cython.bint
    interval: Int  # nodes between two looks at the clock
    next_look: Int
    max_nodes: Int
    deadline: cython.double
    flags: object
    stop: Flag  # set by the user
    cancel: Flag  # set by the thread that finishes first

    def __init__(self, interval: Int) -> None:
        self.interval = interval
        self.nodes = 0

    def set_limits(self, nodes: int, time: float, stop: bytearray, cancel: bytearray) -> None:
        """Allow this many more nodes and seconds."""
        self.flags = views = (memoryview(stop), memoryview(cancel))
        self.stop = as_bytes(views[0])
        self.cancel = as_bytes(views[1])
        self.max_nodes = self.nodes + nodes
        self.deadline = seconds() + time
        self.next_look = self.nodes
        self.spent = False

    @cython.cfunc
    @cython.nogil
    def take_node(self) -> cython.bint:
        """Count a node, if there is one left."""
        if self.nodes >= self.next_look and self._is_spent():
            return False
        self.nodes += 1
        return True

    @cython.cfunc
    @cython.nogil
    def _is_spent(self) -> cython.bint:
        if (
            self.nodes >= self.max_nodes
            or self.stop[0]
            or self.cancel[0]
            or seconds() >= self.deadline
        ):
            self.spent = True
        else:
            self.next_look = min(self.nodes + self.interval, self.max_nodes)
        return self.spent
