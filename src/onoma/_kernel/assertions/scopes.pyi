from collections.abc import Sequence

from onoma.records import Annotation, Document

def assess(texts: Sequence[str | Document], annotations: Sequence[Annotation]) -> None: ...
