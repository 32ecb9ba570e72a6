"""How far an event has come. It depends only on the records, so a resumed run sees the same."""

from velha_gui.referee.config.event import Event
from velha_gui.referee.pairing.schedule import Participants, last_number
from velha_gui.results.tally import Plan, Tally
from velha_protocol import Record, RecordError


class Progress:
    def __init__(self, event: Event, participants: Participants, plan: Plan) -> None:
        self.tally = Tally(event.entrants, event.sprt, plan)
        self._names = set(participants.everybody)
        self._last_number = last_number(event, participants)
        self._recorded = bytearray()
        """For each game's number, whether that game has a record."""

    @property
    def total(self) -> int:
        return self.tally.plan.games or 0

    def add(self, record: Record) -> bool:
        """Count a game, and say whether it repeats an earlier one move for move."""
        number = record.extra.get("id")
        known = record.white in self._names and record.black in self._names
        if not (known and type(number) is int and 1 <= number <= self._last_number):
            place = self.tally.played + 1
            raise RecordError(f"record {place} in the folder is no game of this event")
        if self.has(number):
            raise RecordError(f"game {number} is recorded twice in the folder")
        self._recorded.extend(bytes(max(0, number + 1 - len(self._recorded))))
        self._recorded[number] = True
        return self.tally.add(record)

    def has(self, number: int) -> bool:
        return number < len(self._recorded) and bool(self._recorded[number])
