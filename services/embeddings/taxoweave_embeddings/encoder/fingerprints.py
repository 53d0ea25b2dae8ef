"""What tells one encoder's weights from another's, whatever the two are called."""

from taxoweave_embeddings.encoder.checkpoint import REVISIONS, Checkpoint
from taxoweave_shared.contracts.embeddings.encoding import Encode, EncodeTexts
from taxoweave_shared.platform.jobs.work import Work
from taxoweave_shared.platform.store import records


def fingerprint(request: Encode | EncodeTexts, work: Work) -> str:
    """Return a hash of the encoder's files. They are read again only after a change."""
    name = work.settings.allowed_encoder(request.encoder)
    if name in REVISIONS:
        # A commit is a hash of its files, so stored vectors are found without a download.
        return REVISIONS[name]
    checkpoint = Checkpoint.fetch(name)
    recipe = records.name_of(
        {"folder": str(checkpoint.folder.resolve()), "files": checkpoint.files}
    )
    if (result := records.read(work.store, records.RECIPE, recipe)) is None:
        result = {"digest": checkpoint.digest()}
        records.write(work.store, work.owner, records.RECIPE, recipe, result)
    return str(result["digest"])
