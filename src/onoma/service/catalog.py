"""The served models. A request picks one by name from here, and so can never name a file."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request

from onoma.errors import InputError
from onoma.model import Model
from onoma.records import Concept
from onoma.service.completion import Completer

_VIEWS_KEPT = 32


class Served:
    """A model, with what requests derive from it again and again."""

    def __init__(self, name: str, model: Model) -> None:
        self.name = name
        self.model = model
        self.info = model.info
        self.namespaces = frozenset(self.info["namespaces"])
        self.taxa = frozenset(map(int, self.info["taxa"]))
        self.completer = Completer(model)
        self._restrict = lru_cache(_VIEWS_KEPT)(self._view_or_problem)

    def concept(self, id: str) -> Concept | None:
        """The concept with this id, or else the only one with it as a cross-reference."""
        return self.model.concept(id) or self.model.concept(self._owners.get(id.casefold(), ""))

    @cached_property
    def _owners(self) -> dict[str, str]:
        """The id that each cross-reference belongs to, or nothing if concepts share it."""
        owners: dict[str, str] = {}
        for concept in self.model.concepts():
            for xref in set(map(str.casefold, concept.xrefs)):
                owners[xref] = "" if xref in owners else concept.id
        return owners

    def view(
        self,
        *,
        namespaces: Iterable[str] = (),
        taxa: Iterable[int] = (),
        branches: Iterable[str] = (),
        to: str | None = None,
    ) -> Model:
        """The model under a request's filters."""
        namespaces, taxa, branches = tuple(namespaces), tuple(taxa), tuple(branches)
        if not (namespaces or taxa or branches or to):
            return self.model
        view = self._restrict(namespaces=namespaces, taxa=taxa, branches=branches, to=to or None)
        if isinstance(view, str):
            raise InputError(view)
        return view

    def _view_or_problem(self, **filters: Any) -> Model | str:
        """A refusal is cached too: learning that no concept has a namespace reads them all."""
        try:
            return self.model.restrict(**filters)
        except InputError as error:
            return str(error)


class Catalog:
    """The served models, in the order given. The first is the default."""

    def __init__(self, models: Iterable[Model]) -> None:
        self._served: dict[str, Served] = {}
        for model in models:
            if model.name in self._served:
                raise InputError(
                    f"two models are named '{model.name}', and requests choose by name. "
                    "Leave one out, or rename its file."
                )
            self._served[model.name] = Served(model.name, model)
        if not self._served:
            raise InputError("there is no model to serve. Give at least one.")

    def __iter__(self) -> Iterator[Served]:
        return iter(self._served.values())

    def pick(self, name: str | None) -> Served:
        if name is None:
            return next(iter(self))
        if name not in self._served:
            names = ", ".join(self._served)
            raise HTTPException(404, f"No model here is named {name[:100]!r}. Served: {names}.")
        return self._served[name]


async def _catalog_of(request: Request) -> Catalog:
    catalog: Catalog = request.app.state.catalog
    return catalog


Models = Annotated[Catalog, Depends(_catalog_of)]
