"""The options that say how to read a file, which every command that takes one gets."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel
from typer import Option

from taxoweave_gateway.cli.options import CorpusArguments, TaxonomyArgument, TaxonomyArguments
from taxoweave_shared.formats.options import CorpusOptions, TaxonomyOptions


class Given(str):
    """A file's name as it was typed, with the options that were given for reading it."""

    options: dict[str, Any]


class _Reading(NamedTuple):
    argument: str
    model: type[BaseModel]
    fields: dict[str, str]
    """The field of the model that each option sets. Of two for one field, the later wins."""


class ReadingOptions:
    """With two taxonomies, each has its own options, as in `--source-id-column`."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._signature = inspect.signature(function)
        own = self._signature.parameters
        taxonomies = [n for n in own if own[n].annotation in (TaxonomyArgument, TaxonomyArguments)]
        self._readings = []
        for name in taxonomies:
            prefix = f"{name}_" if len(taxonomies) > 1 else ""
            fields = {prefix + field: field for field in TaxonomyOptions.model_fields}
            self._readings.append(
                _Reading(name, TaxonomyOptions, {"language": "language"} | fields)
            )
        for name in (name for name in own if own[name].annotation == CorpusArguments):
            fields = {field: field for field in ("date_field", "group_field")}
            self._readings.append(_Reading(name, CorpusOptions, fields))

    def signature(self) -> inspect.Signature:
        parameters = dict(self._signature.parameters)
        for reading in self._readings:
            for option, name in reading.fields.items():
                field = reading.model.model_fields[name]
                about = reading.argument if option.startswith(reading.argument) else "files"
                shown = Option(help=field.description, rich_help_panel=f"Reading the {about}")
                parameter = inspect.Parameter(
                    option,
                    inspect.Parameter.KEYWORD_ONLY,
                    default=None,
                    annotation=Annotated[field.annotation, shown],
                )
                parameters.setdefault(option, parameter)
        return self._signature.replace(parameters=list(parameters.values()))

    def bind(self, values: dict[str, Any]) -> dict[str, Any]:
        """The function's own arguments, with the options attached to the files they are for."""
        arguments = {name: values[name] for name in self._signature.parameters}
        for argument, _, fields in self._readings:
            options = {name: values[option] for option, name in fields.items() if values[option]}
            value = values[argument]
            if isinstance(value, str):
                arguments[argument] = _given(value, options)
            elif value:
                arguments[argument] = [_given(name, options) for name in value]
        return arguments


def _given(name: str, options: dict[str, Any]) -> Given:
    given = Given(name)
    given.options = options
    return given
