"""Building and opening the tables that find a dictionary's names."""

from onoma.index.index import Index

__all__ = ["Index"]
