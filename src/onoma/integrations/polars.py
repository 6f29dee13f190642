"""Look up a column of a polars data frame."""

from typing import TypeVar

from onoma.documents.sheets import free_headers
from onoma.errors import MissingExtraError
from onoma.integrations._answers import SCORE, answer_columns, require_column
from onoma.integrations._models import ModelLike, as_model

try:
    import polars as pl
except ImportError as error:
    raise MissingExtraError("The polars integration", "polars") from error

__all__ = ["lookup"]

_Frame = TypeVar("_Frame", pl.DataFrame, pl.LazyFrame)


def lookup(
    frame: _Frame,
    column: str,
    *,
    model: ModelLike = "human-genes",
    fuzzy: bool = True,
    threads: int | None = None,
) -> _Frame:
    """`frame` with `id`, `name`, `score`, `status` and `candidates` for each name.

    Rows keep their order, a null gives nulls, and a lazy frame stays lazy. If the frame has one
    of those columns already, all five start with `onoma_`.
    """
    existing = frame.collect_schema().names()
    position = require_column(column, existing)
    loaded = as_model(model)
    schema = {
        header: pl.Float64 if at == SCORE else pl.String
        for at, header in enumerate(free_headers(existing))
    }

    def answer(names: pl.Series) -> pl.Series:
        columns = answer_columns(loaded, names.to_list(), fuzzy=fuzzy, threads=threads)
        return pl.DataFrame(columns, schema, orient="col").to_struct()

    answers = pl.nth(position).map_batches(answer, pl.Struct(schema), is_elementwise=True)
    # One struct column, taken apart afterwards, so that the lookup runs once for all five.
    packed = next(iter(schema))
    return frame.with_columns(answers.alias(packed)).unnest(packed)
