"""Checks a table that a user wrote against a struct's fields. Errors name the wrong key."""

import difflib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import NoneType
from typing import Annotated, Any, NamedTuple, get_args, get_origin

import msgspec

from velha_protocol.text import printable, quoted


class Parse(NamedTuple):
    """In a field's `Annotated`: turns what the user wrote into a value of the field's type."""

    function: Callable[[Any], object]


def words_from(literal: object) -> Parse:
    """For a list of a `Literal`'s words. One word may stand alone, and in any letter case."""

    def parse(value: object) -> list[str]:
        words = [
            str(each).strip().lower() for each in (value if isinstance(value, list) else [value])
        ]
        refuse_unknown(words or [""], get_args(literal), "word")
        return words

    return Parse(parse)


def field_values(kind: type[msgspec.Struct], table: Mapping[str, object]) -> dict[str, Any]:
    """The table's values by field name, each checked against its field. Raises `ValueError`."""
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    refuse_unknown(table, fields)
    return {fields[key].name: _value(key, fields[key].type, each) for key, each in table.items()}


def refuse_unknown(keys: Iterable[str], known: Iterable[str], kind: str = "setting") -> None:
    names = list(known)
    for key in keys:
        if key not in names:
            close = difflib.get_close_matches(key, names, n=1)
            advice = f"did you mean {close[0]}?" if close else f"there are {', '.join(names)}"
            raise ValueError(f"unknown {kind} {quoted(key)}: {advice}")


@contextmanager
def errors_in(place: object, kind: Callable[[str], Exception] = ValueError) -> Iterator[None]:
    """Put the place, such as a file or a key, before the message of a `ValueError`."""
    try:
        yield
    except ValueError as error:
        raise kind(f"{place}: {error}") from None


def _value(key: str, annotation: Any, given: object) -> object:
    kind, *marks = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    if NoneType in get_args(kind):  # a user cannot write None, so check only the other type
        kind = get_args(kind)[0]
    value, constrained = given, kind
    for mark in marks:
        value = mark.function(value) if isinstance(mark, Parse) else value
        constrained = Annotated[constrained, mark]
    try:
        return msgspec.convert(value, constrained)
    except (msgspec.ValidationError, UnicodeError):
        raise ValueError(f"{key} {_complaint(kind, constrained, value, given)}") from None


def _complaint(kind: object, constrained: object, value: object, given: object) -> str:
    """Why a value does not fit its type. msgspec's own words are meant for programmers."""
    types, but = msgspec.inspect, f", not {quoted(str(given))}"
    match types.type_info(constrained):
        case types.Metadata(extra={"needs": needs}):
            return f"needs {needs}{but}"
        case types.IntType(ge=lowest, le=highest) if type(value) is int:
            span = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"
            return f"must be {span}, not {printable(str(given), 60)}"
        case types.IntType():
            return f"needs a whole number{but}"
        case types.BoolType():
            return f"is true or false{but}"
        case types.LiteralType():
            return f"is one of {', '.join(get_args(kind))}{but}"
        case types.TupleType(item_types=items) | types.NamedTupleType(fields=items):
            return f"needs a list of {len(items)} texts{but}"
    return f"needs text{but}"
