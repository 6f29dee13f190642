"""Onoma within other tools: `pandas`, `polars`, `spark`, `spacy` and `notebook`."""
