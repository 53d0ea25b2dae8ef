FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
ENV UV_PROJECT_ENVIRONMENT=/opt/taxoweave
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home taxoweave && install -d -o taxoweave /data
COPY --from=build /opt/taxoweave /opt/taxoweave
ENV PATH=/opt/taxoweave/bin:$PATH \
    TAXOWEAVE_DATA=/data \
    HF_HOME=/data/huggingface \
    NUMBA_CACHE_DIR=/data/numba
USER 10001
VOLUME /data
EXPOSE 8000
CMD ["taxoweave", "serve", "--host", "0.0.0.0"]
