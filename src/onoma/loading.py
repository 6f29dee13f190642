"""Opening a model by its path, or a built-in one by its name."""

import contextlib
import os
import warnings
import zlib
from pathlib import Path

from onoma.errors import InternalError, ModelError, OnomaError
from onoma.index.catalog import Catalog
from onoma.index.index import INDEX_VERSION, Index
from onoma.index.lookup import shipped_ranker
from onoma.model import Model, open_model
from onoma.rules.learned import LearnedRules
from onoma.storage.contents import Contents, unpack_classifier
from onoma.storage.shipped import shipped_weights

BUILT_IN = ("human-genes", "diseases")
_DATA = Path(__file__).parent / "data"


def load(model: str | os.PathLike[str] = "human-genes") -> Model:
    """Open a model file, or the built-in "human-genes" or "diseases".

    A built-in is indexed on first use, into the user's cache folder or into ONOMA_CACHE.
    """
    if isinstance(model, str) and model in BUILT_IN:
        return _load_built_in(model)
    # Unlike Path.exists, this raises nothing for a name that is too long or out of reach.
    if not os.path.exists(model):  # noqa: PTH110
        raise ModelError(
            f"there is no such model. Give the path of one, or one of: {', '.join(BUILT_IN)}.",
            model,
        )
    return open_model(Path(model))


def _load_built_in(name: str) -> Model:
    """Two processes may both build it. Each renames a whole, identical file into place."""
    path = _cache_folder() / f"{name}-{INDEX_VERSION}-{_stamp(name):08x}.onoma"
    with contextlib.suppress(ModelError, InternalError):
        return open_model(path)
    model = _index_built_in(name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        model.save(path)
    except (OSError, OnomaError) as error:
        warnings.warn(
            f"{name} cannot be cached ({error}), so each start will index it again. "
            "Set ONOMA_CACHE to a folder that you can write to.",
            stacklevel=3,
        )
        return model
    return open_model(path)


def _cache_folder() -> Path:
    if folder := os.environ.get("ONOMA_CACHE"):
        return Path(folder).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("onoma", appauthor=False)


def _stamp(name: str) -> int:
    """A checksum of the shipped files that the model is made from."""
    stamp = 0
    for path in sorted(_DATA.iterdir()):
        if path.name.startswith(name) or not path.name.endswith((".jsonl.xz", ".weights.xz")):
            stamp = zlib.crc32(path.read_bytes(), stamp)
    return stamp


def _index_built_in(name: str) -> Model:
    from onoma.dictionaries.compact import read_compact

    dictionary = read_compact(_DATA / f"{name}.jsonl.xz")
    weights = shipped_weights(name)
    rules, classifier = LearnedRules.from_json(weights.header["rules"]), unpack_classifier(weights)
    index = Index.build(Catalog.of(dictionary.concepts), rules.rules, classifier.synonyms)
    return Model(Contents(index, rules, classifier, shipped_ranker(), dictionary.sources, name))
