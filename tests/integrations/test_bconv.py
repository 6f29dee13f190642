"""bconv needs an older lxml than Onoma does, so the `bioc` package reads in its place."""

from pathlib import Path

import pytest
from bioc import biocjson, biocxml

from onoma.cli import main


@pytest.mark.parametrize(("name", "reader"), [("out.xml", biocxml), ("out.json", biocjson)])
def test_bioc_offsets_count_code_points_and_the_manual_says_so(genes, tmp_path, name, reader):
    source, output = tmp_path / "a.txt", tmp_path / name
    source.write_text("In Sjögren, 𝛼 binds the BRCA1 gene.", encoding="utf-8")
    with pytest.raises(SystemExit):
        main(["annotate", str(source), "-m", str(genes), "--threshold", "0.01", "-o", str(output)])
    (passage,) = reader.loads(output.read_text(encoding="utf-8")).documents[0].passages
    assert [(a.text, a.total_span.offset) for a in passage.annotations] == [("BRCA1", 24)]
    manual = Path(__file__).parents[2] / "docs" / "formats.md"
    assert "`byte_offsets=False`" in manual.read_text(encoding="utf-8")
