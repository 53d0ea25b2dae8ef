# Needs only Python and make: uv is installed into .tools unless it is on the PATH.
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked

unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo run test check bench

demo: $(UV)
	$(RUN) python examples/demo.py

run: $(UV)
	$(RUN) taxoweave serve

test: $(UV)
	$(RUN) pytest --numprocesses 2 --dist loadgroup

check: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

bench: $(UV)
	$(RUN) python -m benchmarks $(ONLY)

.tools/bin/uv:
	python3 -m venv .tools
	.tools/bin/pip install --quiet uv
