"""The dates of documents, as people and spreadsheets write them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.]?(\d\d?)(?:[-/.]?(\d\d?))?)?(?!\d)")
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)")


def ordinals(texts: Sequence[str]) -> list[int]:
    """Each date's ordinal, or 0. "03/04/2025" is read only if its fellows show which is the day."""
    year_last = [_YEAR_LAST.match(text.strip()) for text in texts]
    day_first, month_first = (
        any(match and int(match[place]) > 12 for match in year_last) for place in (1, 2)
    )

    def ordinal(text: str, match: re.Match[str] | None) -> int:
        with suppress(ValueError):
            if match and day_first != month_first:
                one, other, year = map(int, match.groups())
                return date(year, *((other, one) if day_first else (one, other))).toordinal()
            if match := _YEAR_FIRST.match(text.strip()):
                return date(*map(int, match.groups("1"))).toordinal()
        return 0

    return list(map(ordinal, texts, year_last))
