"""Learns a program's drawing by difference: we type a move, and see where our mark appears.

The cells of a drawing form a lattice: one step along x, y or z is always the same step on the
screen. So a few of our beads fix the place of every cell. Several lattices may fit them, and the
trial games then refute the wrong ones.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, groupby, permutations, product
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from velha_gui.console.dialect import Dialect
from velha_gui.console.picture import Place, cells_in_order, glyph_at, words_of
from velha_gui.console.screen import BLANK, Glyph, Row
from velha_protocol import Game, Move
from velha_protocol.rules import Cell

_LINES = 150
_MOST_PLACES = 6
"""A mark that appears in more new places in one turn is not our bead."""
_MOST_IN_AN_ANIMATION = 24
"""Unless it is drawn many times as it falls. Then its last places count."""
_MOST_SIGHTINGS = 7
_MARGIN = 6


class _View(NamedTuple):
    """One way to line up the screens of different turns."""

    from_the_end: bool
    by_words: bool
    in_color: bool

    def grid(self, rows: Sequence[Row]) -> list[Row]:
        padding: list[Row] = [()] * _LINES
        rows = [*padding, *rows][-_LINES:] if self.from_the_end else [*rows, *padding][:_LINES]
        rows = [words_of(row) for row in rows] if self.by_words else rows
        return [row if self.in_color else _without_color(row) for row in rows]


class _Sighting(NamedTuple):
    """Where a mark newly appeared after one of our moves."""

    cell: Cell
    """Where our bead is, unless some of the program's lie under it."""
    places: frozenset[Place]
    grid: list[Row]
    opening: list[Row]
    """The screen before our first move of that game."""


class Lattices:
    def __init__(self, dialect: Dialect, game: Game) -> None:
        self._dialect, self._game = dialect, game
        sizes = game.width, game.length, game.height
        self._axes = [axis for axis, size in enumerate(sizes) if size > 1]
        self._sightings: dict[tuple[_View, Glyph], list[_Sighting]] = defaultdict(list)
        self._seen: dict[tuple[_View, Glyph], set[Place]] = defaultdict(set)
        self._opening: Sequence[Row] = ()
        self._typed: list[Move] = []
        self._known: set[object] = set()
        self.cramped: set[tuple[str, ...]] = set()
        """The pictures that seem to be only a part of a larger board."""

    def pictures(self, typed: Move | None, rows: Sequence[Row]) -> list[Dialect]:
        """Take in a turn, and return a dialect for each picture that it newly suggests."""
        if typed is None:
            self._opening, self._typed = rows, []
            self._seen.clear()
        else:
            self._typed.append(typed)
        has_color = any(glyph.color != BLANK.color for row in rows for glyph in row)
        found: list[Dialect] = []
        for view in map(_View._make, product((True, False), (False, True), {False, has_color})):
            grid = view.grid(rows)
            for mark, places in _marks(grid).items():
                new = frozenset(places - self._seen[view, mark])
                self._seen[view, mark] |= places
                if view.from_the_end and _MOST_PLACES < len(new) <= _MOST_IN_AN_ANIMATION:
                    new = frozenset(sorted(new)[-2:])
                if typed and 0 < len(new) <= _MOST_PLACES:
                    sightings = self._sightings[view, mark]
                    cell = (*typed, self._typed.count(typed))
                    sightings.append(_Sighting(cell, new, grid, view.grid(self._opening)))
                    found += self._fit(view, mark, sightings[-_MOST_SIGHTINGS:])
        return list(dict.fromkeys(found))

    def _fit(self, view: _View, mark: Glyph, sightings: list[_Sighting]) -> Iterator[Dialect]:
        """The pictures of the lattices through the newest sighting and some of the others."""
        for others in combinations(sightings[:-1], len(self._axes)):
            basis = (*others, sightings[-1])
            for places in self._lattices(basis):
                key = view, mark, tuple(places.values())
                marks = [glyph_at(basis[-1].grid, *place) for place in places.values()]
                if marks.count(mark) <= len(self._typed) and key not in self._known:
                    self._known.add(key)
                    yield from self._dialects(view, mark, basis, places)

    def _lattices(self, basis: Sequence[_Sighting]) -> Iterator[dict[Cell, Place]]:
        cells = cells_in_order("z y x", self._game)
        every_cell = np.array([[1, *(cell[axis] for axis in self._axes)] for cell in cells])
        places = np.array(list(product(*(each.places for each in basis))))
        for lifts in product(range(min(3, self._game.height)), repeat=len(basis)):
            lifted = ((x, y, z + up) for ((x, y, z), *_), up in zip(basis, lifts, strict=True))
            ours = tuple((1, *(cell[axis] for axis in self._axes)) for cell in lifted)
            if sum(lifts) > 2 or (inverse := _inverse(ours)) is None:
                continue
            steps = inverse @ places
            is_whole = np.abs(steps - steps.round()).max(axis=(1, 2)) < 1e-6
            for lattice in every_cell @ steps[is_whole].round().astype(int):
                if lattice.min() >= 0 and lattice[:, 0].max() < _LINES:
                    found = [(line, column) for line, column in lattice.tolist()]
                    if len({*found}) == len(cells):
                        yield dict(zip(cells, found, strict=True))

    def _dialects(
        self, view: _View, mark: Glyph, basis: Sequence[_Sighting], places: dict[Cell, Place]
    ) -> Iterator[Dialect]:
        order = sorted(places, key=places.__getitem__)
        for axes in _orders(self._game).get(tuple(order), ())[:1]:
            grids = [each.grid for each in basis]
            for empty in self._empty_boards(mark, basis, places):
                lines = _picture(grids, {places[cell]: empty[cell] for cell in places}, view)
                if any(self._goes_on(grids[0], places, axis) for axis in self._axes):
                    self.cramped.add(lines)
                yield replace(self._dialect, picture=lines, axes=axes, by_words=view.by_words)

    def _goes_on(self, grid: list[Row], places: dict[Cell, Place], axis: int) -> bool:
        """Whether the screen has another layer of cells, one step past an end of this axis."""

        def around(line: int, column: int) -> Row:
            is_inside = 0 <= line < len(grid) and column >= 0
            return grid[line][max(0, column - 2) : column + 3] if is_inside else ()

        layers = defaultdict(list)
        for cell, place in places.items():
            layers[cell[axis]].append(place)
        for edge, inner in (1, 2), (len(layers), len(layers) - 1):
            pairs = zip(layers[edge], layers[inner], strict=True)
            looks = [(around(y, x), around(2 * y - b, 2 * x - a)) for (y, x), (b, a) in pairs]
            if 2 * sum(one == other and bool({*one} - {BLANK}) for one, other in looks) > len(
                looks
            ):
                return True
        return False

    def _empty_boards(
        self, mark: Glyph, basis: Sequence[_Sighting], places: dict[Cell, Place]
    ) -> Iterator[dict[Cell, Glyph]]:
        """How the cells may look while empty: all alike, each with a label, or alike in a line."""
        seen = {cell: glyph_at(basis[0].grid, *place) for cell, place in places.items()}
        looks = Counter(glyph for glyph in seen.values() if glyph != mark)
        usual = max(looks, key=looks.__getitem__, default=BLANK)
        if len(looks) <= 3:
            yield dict.fromkeys(places, usual)
        names = {cell: self._dialect.lines_for(self._game, [Move(*cell[:2])])[0] for cell in places}
        for case in (str.lower, str.upper):
            named = [glyph for cell, glyph in seen.items() if glyph.text == case(names[cell])]
            if len(named) > 2:
                yield {cell: named[0]._replace(text=case(names[cell])) for cell in places}
        opening = {cell: glyph_at(basis[0].opening, *place) for cell, place in places.items()}
        labels = "".join(glyph.text for glyph in opening.values())
        is_of_one_kind = labels.isdigit() or (
            labels.isalpha() and labels in (labels.lower(), labels.upper())
        )
        if (
            is_of_one_kind
            and len({*opening.values()}) == len(places)
            and mark not in opening.values()
        ):
            yield opening
        if 1 < len(looks) <= 4:
            by_line = defaultdict[int, Counter[Glyph]](Counter)
            for grid, (line, column) in product([each.grid for each in basis], places.values()):
                glyph = glyph_at(grid, line, column)
                by_line[line][glyph] += not glyph.text.isalpha()
            yield {cell: by_line[line].most_common(1)[0][0] for cell, (line, _) in places.items()}


def _marks(grid: list[Row]) -> dict[Glyph, set[Place]]:
    """Where each glyph stands, outside words."""
    places = defaultdict(set)
    for line, row in enumerate(grid):
        for is_letters, group in groupby(enumerate(row), lambda each: _is_letter(each[1])):
            run = list(group)
            if not (is_letters and len({glyph.text for _, glyph in run}) > 2):
                for column, glyph in run:
                    places[glyph].add((line, column))
    places.pop(BLANK, None)
    return places


def _is_letter(glyph: Glyph) -> bool:
    return len(glyph.text) == 1 and glyph.text.isalpha()


def _picture(grids: list[list[Row]], cells: dict[Place, Glyph], view: _View) -> tuple[str, ...]:
    """The cells in braces, among whatever is the same on all these screens."""
    lines, columns = zip(*cells, strict=True)
    near = range(max(0, min(columns) - _MARGIN), max(columns) + (1 if view.by_words else 3))

    taken = [place for place, empty in cells.items() if glyph_at(grids[0], *place) != empty]
    counts = Counter(glyph.text for line in {*lines} for glyph in grids[0][line])

    def is_of_a_bead(text: str, line: int, column: int) -> bool:
        """A bead may be wider than the one character by which we know it."""
        return counts[text] <= len(taken) and any(
            y == line and abs(x - column) < 3 for y, x in taken
        )

    def piece(line: int, column: int) -> str:
        if empty := cells.get((line, column)):
            return f"{{{empty.text}:{empty.color}}}" if view.in_color else f"{{{empty.text}}}"
        [text, *others] = {glyph_at(grid, line, column).text for grid in grids}
        is_frame = column in near and not others and not is_of_a_bead(text, line, column)
        return text if is_frame and {*text}.isdisjoint("{}\0") else " "

    rows = (
        [piece(line, column) for column in range(near.stop)]
        for line in range(min(lines), max(lines) + 1)
    )
    return tuple(("|" if view.by_words else "").join(row).rstrip() for row in rows)


@lru_cache(maxsize=4096)
def _without_color(row: Row) -> Row:
    return tuple(Glyph(glyph.text) for glyph in row)


@lru_cache(maxsize=4096)
def _inverse(cells: tuple[tuple[int, ...], ...]) -> Any:
    """None if the cells lie on one line or plane, and so do not fix a lattice."""
    return np.linalg.inv(cells) if abs(np.linalg.det(cells)) > 0.5 else None


@lru_cache(maxsize=4)
def _orders(game: Game) -> dict[tuple[Cell, ...], list[str]]:
    """The axes that give each order in which a drawing can list the cells."""
    sizes = {"z": game.height, "y": game.length, "x": game.width}
    names = [name for name, size in sizes.items() if size > 1]
    orders = defaultdict(list)
    for order, signs in product(permutations(names), product(("", "-"), repeat=len(names))):
        axes = " ".join(map(str.__add__, signs, order))
        orders[tuple(cells_in_order(axes, game))].append(axes)
    return orders
