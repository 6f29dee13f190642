"""`onoma train`: learn from labelled documents which matches to believe."""

from typing import Annotated

import typer

from onoma.cli import console, options
from onoma.cli import training_options as training
from onoma.training import Method, check_settings, fit_model
from onoma.training.account import describe_data
from onoma.training.examples import MAX_WEAK_IDS, gather


def train(
    context: typer.Context,
    documents: training.Documents,
    output: options.ModelOutput,
    model: options.Model = options.DEFAULT_MODEL,
    labels: training.Labels = None,
    types: training.Types = None,
    weak: training.Weak = None,
    weak_labels: training.WeakLabels = None,
    max_weak_ids: training.MaxWeakIds = MAX_WEAK_IDS,
    method: Annotated[
        Method,
        typer.Option("--method", help="Onoma's own method, or one of Crim et al. (2005)."),
    ] = "best",
    informative: training.Informative = None,
    candidates: training.Candidates = None,
    stem: training.Stem = None,
    delta: training.Delta = None,
    neighbours: training.Neighbours = None,
    similarity: training.Similarity = None,
    ignore_numbers: training.IgnoreNumbers = None,
    prior: training.Prior = None,
    tune: training.Tune = False,
    format: options.From = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    sheet: options.Sheet = None,
    encoding: options.Encoding = "utf-8",
    skip_bad: options.SkipBad = False,
) -> None:
    """Learn from labelled documents which matches to believe.

    The labels are the documents' own annotations, or just a list of ids for each document.
    The new model has the dictionary and rules of the one that -m names.

    Examples:
      onoma train -m genes.onoma abstracts/ --labels genes.tsv -o trained.onoma
      onoma train -m medic.onoma corpus.pubtator --type Disease -o trained.onoma
      onoma train -m genes.onoma corpus.pubtator --weak pubmed.xml.gz \\
          --weak-labels gene2pubmed.gz --method maxent --tune -o trained.onoma
    """
    settings = training.settings(context)
    check_settings(method, settings)
    training.check_output(context, output)
    untrained = options.load_model(model)
    with console.bad_records(skip_bad) as on_bad:
        data = gather(untrained, **training.sources(context), on_bad=on_bad)
    for line in describe_data(data.report):
        console.notice(line)
    with console.progress() as progress:
        trained = fit_model(untrained, data, method=method, progress=progress, **settings)
    trained.save(output)

    report = trained.info["training"]
    if tuning := report.get("tuning"):
        chosen = ", ".join(f"{name} {value:g}" for name, value in tuning["chosen"].items())
        console.notice(f"Chose {chosen} by cross-validation, at F1 {tuning['f1']:.3f}.")
    console.notice(f"Wrote {output}: the {method} method, threshold {trained.threshold:.2f}.")
