"""Gene symbols that a spreadsheet took for dates: SEPT2 becomes 2-Sep, Sep-02 or 2024-09-02."""

import re

_MONTHS = [
    ["JAN"], ["FEB"], ["MAR", "MARC", "MARCH"], ["APR"], ["MAY"], ["JUN"],
    ["JUL"], ["AUG"], ["SEP", "SEPT"], ["OCT"], ["NOV"], ["DEC"],
]  # fmt: skip
_NUMBERS = {prefixes[0]: number for number, prefixes in enumerate(_MONTHS, 1)}
# British Excel writes Sept, and three letters for every other month.
_DAY_MONTH = re.compile(r"(\d\d?)[-./ ]\s?([A-Z]{3})(?:(?<=SEP)T)?\.?(?:[-./ ](?:\d\d|\d{4}))?")
_MONTH_YEAR = re.compile(r"([A-Z]{3})(?:(?<=SEP)T)?-(\d\d)")
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[ T]00:00(?::00)?)?")
_NUMERIC = re.compile(r"(\d\d?)[/.](\d\d?)[/.]\d{4}")


def symbols_behind(term: str) -> list[str]:
    """Every symbol that could have been turned into this date. Empty if it is no date."""
    text = term.strip().upper()
    if found := _DAY_MONTH.fullmatch(text):
        readings = [(_NUMBERS.get(found[2], 0), int(found[1]))]
    elif found := _MONTH_YEAR.fullmatch(text):
        readings = [(_NUMBERS.get(found[1], 0), int(found[2]))]
    elif found := _ISO.fullmatch(text):
        year, month, day = map(int, found.groups())
        # Some locales read the number as a year, and make the date the first of its month.
        readings = [(month, day)] + [(month, year - 2000)] * (day == 1 and 2001 <= year <= 2015)
    elif found := _NUMERIC.fullmatch(text):
        readings = [(int(found[1]), int(found[2])), (int(found[2]), int(found[1]))]
    else:
        return []
    return [
        f"{prefix}{number}"
        for month, number in dict.fromkeys(readings)
        if 1 <= month <= len(_MONTHS)
        for prefix in _MONTHS[month - 1]
    ]
