import pytest

from onoma.dictionaries import read_dictionaries


@pytest.fixture
def read_files(tmp_path):
    """Read a dictionary from texts, or from (file name, text) pairs."""

    def read(*files, **options):
        paths = []
        for number, file in enumerate(files):
            name, text = (f"file{number}", file) if isinstance(file, str) else file
            paths.append(tmp_path / name)
            paths[-1].write_text(text, encoding="utf-8")
        return read_dictionaries(paths, **options)

    return read


@pytest.fixture
def statuses():
    """A concept's synonyms, each with its status."""
    return lambda concept: {synonym.text: synonym.status for synonym in concept.synonyms}
