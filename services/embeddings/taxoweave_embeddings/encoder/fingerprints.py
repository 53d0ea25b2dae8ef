"""What tells one encoder's weights from another's, whatever the two are called."""

from taxoweave_embeddings.encoder.checkpoint import REVISIONS, Checkpoint
from taxoweave_shared.contracts.embeddings.encoding import Encode, EncodeTexts
from taxoweave_shared.platform.jobs.work import Work


def fingerprint(request: Encode | EncodeTexts, work: Work) -> str:
    """Return a hash of the encoder's files. They are read again only after a change."""
    name = work.settings.allowed_encoder(request.encoder)
    if name in REVISIONS:
        # A commit is a hash of its files, so stored vectors are found without a download.
        return REVISIONS[name]
    checkpoint = Checkpoint.fetch(name)
    recipe = {"folder": str(checkpoint.folder.resolve()), "files": checkpoint.files}
    if (result := work.store.recall(recipe)) is None:
        work.store.record(recipe, result := {"digest": checkpoint.digest()})
    return str(result["digest"])
