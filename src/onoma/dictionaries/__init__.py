"""Dictionary files in, concepts out."""

from onoma.dictionaries.formats import FORMATS
from onoma.dictionaries.protocol import Dictionary
from onoma.dictionaries.reading import read_dictionaries, with_companions

__all__ = ["FORMATS", "Dictionary", "read_dictionaries", "with_companions"]
