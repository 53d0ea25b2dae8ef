"""The zeros that a workbook's number formats show, and that its parser leaves out."""

import re
import zipfile
from collections.abc import Iterator
from functools import reduce
from html import unescape

_ELEMENT = r"<(?:\w+:)?{}\s[^>]*>"
_CELL = re.compile(rb"""<(?:\w+:)?c\s(?=[^>]*\br="([A-Z]{1,3})(\d{1,7})")(?=[^>]*\bs="(\d+)")""")
_DIGITS_AND_MARKS = re.compile(r"0[0. -]{1,30}")
_BUILT_IN = {"2": "0.00"}


DigitFormats = dict[int, list[tuple[int, str]]]
"""For a row's number, the places of its cells that have a format such as `0000`, and the format."""


def digit_formats(archive: zipfile.ZipFile) -> dict[str, DigitFormats]:
    """Return the formats that consist of digits, for each sheet by its name."""
    styles = _styles(archive)
    found: dict[str, DigitFormats] = {}
    for sheet, part in _sheets(archive) if styles else ():
        rows = found[sheet] = {}
        for cell in _CELL.finditer(archive.read(part)):
            if format := styles.get(cell[3]):
                column = reduce(lambda number, letter: 26 * number + letter - 64, cell[1], 0)
                rows.setdefault(int(cell[2]), []).append((column - 1, format))
    return found


def shown(number: float, format: str) -> str | None:
    """Return a number as its format shows it, unless that would round it."""
    whole, point, fraction = format.partition(".")
    if point and "\\" not in format and set(whole + fraction) == {"0"}:
        text = f"{number:0{len(format)}.{len(fraction)}f}"
        return text if float(text) == number else None
    if number < 0 or not number.is_integer():
        return None
    pattern = format.replace("\\", "")
    digits = f"{int(number):0{pattern.count('0')}}"
    lead = len(digits) - pattern.count("0")
    return digits[:lead] + pattern.replace("0", "{}").format(*digits[lead:])


def _styles(archive: zipfile.ZipFile) -> dict[bytes, str]:
    styles = _text(archive, "xl/styles.xml")
    formats = _BUILT_IN | {
        each.get("numFmtId", ""): each.get("formatCode", "").replace('"."', "\\.").replace('"', "")
        for each in _elements(styles, "numFmt")
    }
    used = _elements("".join(styles.split("cellXfs")[1:2]), "xf")
    return {
        str(at).encode(): format
        for at, each in enumerate(used)
        if _DIGITS_AND_MARKS.fullmatch(
            (format := formats.get(each.get("numFmtId", ""), "")).replace("\\", "")
        )
    }


def _sheets(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    links = _elements(_text(archive, "xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in _elements(_text(archive, "xl/workbook.xml"), "sheet"):
        target = targets.get(sheet.get("id"), "")
        part = target[1:] if target.startswith("/") else f"xl/{target}"
        if part in archive.NameToInfo:
            yield sheet.get("name", ""), part


def _text(archive: zipfile.ZipFile, part: str) -> str:
    return archive.read(part).decode(errors="replace") if part in archive.NameToInfo else ""


def _elements(xml: str, name: str) -> list[dict[str, str]]:
    return [
        {key: unescape(value) for key, value in re.findall(r'\b(\w+)="([^"]*)"', element)}
        for element in re.findall(_ELEMENT.format(name), xml)
    ]
