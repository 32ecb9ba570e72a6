"""How far an event has come. It depends only on the records, so a resumed run sees the same."""

from velha_gui.referee.config.event import Event
from velha_gui.referee.pairing.schedule import Participants, last_number, total_games
from velha_gui.results.tally import Tally
from velha_protocol import Record, RecordError

MAX_DUPLICATE_RUN = 200
"""Duplicates are no evidence, so after this many in a row an SPRT would never end."""


class Progress:
    def __init__(self, event: Event, participants: Participants) -> None:
        self.total = total_games(event, participants)
        self.played = 0
        self.tally = Tally(event.entrants, event.sprt)
        self._event = event
        self._names = set(participants.everybody)
        self._last_number = last_number(event, participants)
        self._recorded = bytearray()
        """For each game's number, whether that game has a record."""
        self._duplicates_in_a_row = 0

    def add(self, record: Record) -> bool:
        """Count a game, and say whether it repeats an earlier one move for move."""
        number = record.extra.get("id")
        known = record.white in self._names and record.black in self._names
        if not (known and type(number) is int and 1 <= number <= self._last_number):
            raise RecordError(f"record {self.played + 1} in the folder is no game of this event")
        if self.has(number):
            raise RecordError(f"game {number} is recorded twice in the folder")
        self._recorded.extend(bytes(max(0, number + 1 - len(self._recorded))))
        self._recorded[number] = True
        self.played += 1
        duplicate = self.tally.add(record)
        self._duplicates_in_a_row = self._duplicates_in_a_row + 1 if duplicate else 0
        return duplicate

    def has(self, number: int) -> bool:
        return number < len(self._recorded) and bool(self._recorded[number])

    @property
    def only_repeats(self) -> bool:
        return self._event.sprt is not None and self._duplicates_in_a_row >= MAX_DUPLICATE_RUN

    @property
    def is_over(self) -> bool:
        return self.played == self.total or self.tally.verdict is not None or self.only_repeats
