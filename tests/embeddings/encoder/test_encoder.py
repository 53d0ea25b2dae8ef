import json
from pathlib import Path

import numpy as np
import pytest

from taxoweave_embeddings.encoder.checkpoint import Checkpoint
from taxoweave_embeddings.encoder.models import encode_texts, load_encoder
from taxoweave_embeddings.encoder.runtime import OnnxEncoder
from taxoweave_shared.contracts.values import DEFAULT_ENCODER
from taxoweave_shared.errors import Unavailable

# What sentence-transformers gives for the default encoder, in float32.
REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_bytes())


@pytest.mark.parametrize(("int8", "least"), [(True, 0.98), (False, 0.999)])
def test_vectors_match_sentence_transformers(int8, least):
    encoder = OnnxEncoder(Checkpoint.fetch(DEFAULT_ENCODER), "cls", int8)
    cosines = (encoder.encode(list(REFERENCE)) * np.array(list(REFERENCE.values()))).sum(axis=1)
    assert cosines.min() > least


def test_a_vector_depends_neither_on_its_batch_nor_on_case():
    encoder = load_encoder(DEFAULT_ENCODER)
    many = encode_texts(encoder, ["bus driver", "BUS DRIVER", "head cook", "word " * 5000])
    alone = encode_texts(encoder, ["bus driver"])
    np.testing.assert_allclose(many.matrix[:2], alone.matrix[[0, 0]], atol=1e-6)
    np.testing.assert_allclose(np.linalg.norm(many.matrix, axis=1), 1, atol=1e-5)


def test_a_model_that_cannot_be_had_names_the_way_out(monkeypatch):
    def offline(name, **options):
        raise ConnectionError("no route")

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(Unavailable, match=r"no route.*--encoder none"):
        Checkpoint.fetch("some/model")


def test_another_architecture_is_not_mistaken_for_bert(tmp_path):
    for file in Checkpoint.fetch(DEFAULT_ENCODER).folder.iterdir():
        if file.name != "config.json":
            (tmp_path / file.name).symlink_to(file)
    for kind, pooling in [("bert", "cls"), ("mpnet", None)]:
        config = {"model_type": kind, "hidden_act": "gelu"}
        (tmp_path / "config.json").write_text(json.dumps(config))
        assert Checkpoint(tmp_path).pooling == pooling
