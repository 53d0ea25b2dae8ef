"""`python -m benchmarks.ranker` trains the shipped weights and writes them into the package."""

from benchmarks.ranker.examples import examples
from benchmarks.ranker.tasks import for_training
from benchmarks.ranker.training import save, train
from taxoweave_alignment.fused.model import weights_file

for with_encoder in (True, False):
    model = train([examples(task, with_encoder) for task in for_training()])
    save(model, weights_file(with_encoder))
    print(f"wrote {weights_file(with_encoder)}")
