"""pydantic's findings in the user's terms."""

from typing import Any


def describe_errors(errors: Any) -> str:
    """pydantic's findings as one sentence."""
    found = (
        ".".join(str(part) for part in error["loc"] if _is_field(part))
        + f": {error['msg'].removeprefix('Value error, ')}"
        for error in _most_specific(errors[:1000])[:5]
    )
    return "; ".join(finding.removeprefix(": ") for finding in found)


def _is_field(part: object) -> bool:
    """A location also names the branch of a union, as in `list[InlineConcept]`."""
    return part not in ("body", "query", "constrained-str") and "[" not in str(part)


def _most_specific(errors: Any) -> list[Any]:
    """Drop "should be a string" where the value was meant for a union's other branch."""

    def is_other_branch(error: Any) -> bool:
        return error["type"].endswith("_type") and not all(map(_is_field, error["loc"][-1:]))

    return [error for error in errors if not is_other_branch(error)] or list(errors)
