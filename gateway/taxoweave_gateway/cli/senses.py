from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from taxoweave_gateway.cli.options import (
    CorpusArguments,
    FieldOption,
    Out,
    SeedOption,
    TaxonomyArgument,
    Url,
    output_format,
)
from taxoweave_gateway.cli.session import connect, stderr
from taxoweave_gateway.cli.similarity import SensesOption, print_concepts
from taxoweave_gateway.embeddings.schemas.senses import RepresentationRequest
from taxoweave_gateway.embeddings.schemas.training import MODEL_FORMATS
from taxoweave_gateway.similarity.schemas import SearchRequest
from taxoweave_shared.contracts.embeddings.senses import Induce, Induced
from taxoweave_shared.contracts.values import DEFAULT_SEED
from taxoweave_shared.formats.tables import write_table

_MODEL = "A file of word vectors, or a stored model's name."
ModelArgument = Annotated[str, Argument(help=_MODEL)]
NameOption = Annotated[str | None, Option(help="What to store the new model as.")]


async def retrofit(
    taxonomy: TaxonomyArgument,
    model: ModelArgument,
    out: Out,
    name: NameOption = None,
    url: Url = None,
) -> None:
    """Draw a model's words towards their synonyms, parents and children in a taxonomy."""
    await _represent(taxonomy, model, out, url, method="retrofit", name=name)


async def concept_vectors(
    taxonomy: TaxonomyArgument,
    model: ModelArgument,
    out: Out,
    senses: SensesOption = "deconf",
    name: NameOption = None,
    url: Url = None,
) -> None:
    """Write a vector for each concept, under its id, in a word model's space."""
    await _represent(taxonomy, model, out, url, method=senses, name=name)


async def search(
    taxonomy: TaxonomyArgument,
    text: Annotated[str, Argument(help="Any words. They need not be a label.")],
    vectors: Annotated[str, Option(help=_MODEL)],
    senses: SensesOption = "deconf",
    top: Annotated[int, Option(help="How many concepts to list.")] = 10,
    url: Url = None,
) -> None:
    """Print the concepts whose vectors are nearest to a text's, as CSV."""
    async with connect(url) as gateway:
        request = SearchRequest(
            taxonomy=await gateway.taxonomy(taxonomy),
            vectors=await gateway.model(vectors),
            senses=senses,
            text=text,
            top=top,
        )
        print_concepts(await gateway.post("/v1/similarity/search", request))


async def senses(
    corpus: CorpusArguments,
    term: Annotated[list[str], Option(help="A word or a phrase. May be repeated.")],
    vectors: Annotated[str, Option(help=_MODEL)],
    clusters: Annotated[int, Option(help="How many senses to divide a term's uses into.")] = 2,
    field: FieldOption = None,
    seed: SeedOption = DEFAULT_SEED,
    url: Url = None,
) -> None:
    """Print the senses in which a corpus uses some terms, with examples, as CSV."""
    async with connect(url) as gateway:
        request = Induce(
            corpus=await gateway.corpus(corpus),
            field=field,
            model=await gateway.model(vectors),
            terms=term,
            clusters=clusters,
            seed=seed,
        )
        found = Induced(**await gateway.post("/v1/senses", request)).senses
    rows = []
    for text, own in zip(term, found, strict=True):
        if not own:
            stderr.print(f"{text}: the corpus does not use it among words that the model knows")
        for number, sense in enumerate(own, 1):
            rows += [(text, number, sense.share, " ".join(sense.words), e) for e in sense.examples]
    header = "term", "sense", "share", "words", "example"
    print(write_table(header, rows, "csv").decode(), end="")


async def _represent(taxonomy: str, model: str, out: Path, url: str | None, **how: Any) -> None:
    format = output_format(out, MODEL_FORMATS)
    async with connect(url) as gateway:
        request = RepresentationRequest(
            taxonomy=await gateway.taxonomy(taxonomy), model=await gateway.model(model), **how
        )
        await gateway.export(await gateway.run("/v1/representations", request), out, format)
