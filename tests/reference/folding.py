"""A plain twin of the kernel's folding, which keeps each character's place in the source."""

from typing import NamedTuple

from onoma._kernel.text.alphabet import WORD_BREAK, spellings

SPELLINGS = spellings()
FIRST_IDEOGRAPH = "\u2e80"


class Character(NamedTuple):
    folded: str
    origin: int
    # One of: "9" for a digit, "A" for a capital, "a" for any other letter, "." for the rest.
    kind: str
    starts_word: bool


def characters(text):
    found, starts_word = [], False
    for origin, written in enumerate(text):
        for part in spell(written):
            if part == WORD_BREAK:
                starts_word = True
            elif part != " " or (found and found[-1].folded != " "):
                lower = part.lower() if part.isalnum() else part
                found.append(Character(lower, origin, kind(part), starts_word))
                starts_word = False
    return found


def spell(character):
    if ord(character) in SPELLINGS:
        return SPELLINGS[ord(character)]
    if character.isspace() or character < " " or character == "\x7f":
        return " "
    if "\ud800" <= character <= "\udfff":
        return "\ufffd"
    return WORD_BREAK + character + WORD_BREAK if character >= FIRST_IDEOGRAPH else character


def kind(character):
    if character in "0123456789":
        return "9"
    if not character.isalnum():
        return "."
    return "a" if character == character.lower() else "A"


def fold(text):
    return "".join(character.folded for character in characters(text)).removesuffix(" ")
