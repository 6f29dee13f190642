"""Choosing names by language, whichever code the file and the user have for it."""

from collections.abc import Callable, Sequence
from functools import cache

# The three-letter codes of UMLS.
_TWO_LETTERS = {
    "ara": "ar", "baq": "eu", "chi": "zh", "cze": "cs", "dan": "da", "dut": "nl", "eng": "en",
    "est": "et", "fin": "fi", "fre": "fr", "ger": "de", "gre": "el", "heb": "he", "hun": "hu",
    "ita": "it", "jpn": "ja", "kor": "ko", "lav": "lv", "nor": "no", "pol": "pl", "por": "pt",
    "rus": "ru", "scr": "hr", "spa": "es", "swe": "sv", "tur": "tr", "ukr": "uk",
}  # fmt: skip

OTHER_LANGUAGE = "name in a language not chosen by --language"


def language_rank(languages: Sequence[str]) -> Callable[[str], int | None]:
    """A function giving a language's place among those chosen, or None if it is not."""
    chosen = [_code(language) for language in languages]

    @cache
    def rank(language: str) -> int | None:
        code = _code(language)
        if code in chosen:
            return chosen.index(code)
        return len(chosen) + (code != "en") if "all" in chosen else None

    return rank


def _code(language: str) -> str:
    code = language.strip().lower().partition("-")[0]
    return _TWO_LETTERS.get(code, code)
