# Needs the four secrets that docs/deployment.md describes. None has a default.
name: taxoweave

x-settings: &settings
  TAXOWEAVE_DATABASE_URL: postgresql://taxoweave:${POSTGRES_PASSWORD:?}@postgres:5432/taxoweave
  TAXOWEAVE_STORE_URL: s3://taxoweave
  TAXOWEAVE_SERVICE_TOKEN: ${TAXOWEAVE_SERVICE_TOKEN:?}
  AWS_ENDPOINT_URL: http://store:8333
  AWS_REGION: us-east-1
  AWS_ACCESS_KEY_ID: taxoweave
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
  # Docker may give containers the host's proxy, which can reach neither of these.
  NO_PROXY: &direct store,127.0.0.1
  no_proxy: *direct

x-app: &app
  # The gateway builds the image for all five.
  image: taxoweave
  pull_policy: never
  user: "10001"
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  environment: *settings
  volumes:
    - cache:/data
  depends_on:
    postgres: { condition: service_healthy }
    store: { condition: service_healthy }
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz")
    interval: 10s
    timeout: 10s
    start_period: 60s

services:
  gateway:
    <<: *app
    build: .
    pull_policy: build
    command: taxoweave serve gateway --host 0.0.0.0 --port 8000
    ports:
      - ${TAXOWEAVE_PUBLISH:-127.0.0.1:8000}:8000
    environment:
      <<: *settings
      TAXOWEAVE_ADMIN_KEY: ${TAXOWEAVE_ADMIN_KEY:?}
      TAXOWEAVE_LLM_URL: ${TAXOWEAVE_LLM_URL:-}
      TAXOWEAVE_LLM_MODEL: ${TAXOWEAVE_LLM_MODEL:-}
      TAXOWEAVE_LLM_KEY: ${TAXOWEAVE_LLM_KEY:-}
      TAXOWEAVE_LLM_MAX_REQUESTS: ${TAXOWEAVE_LLM_MAX_REQUESTS:-}
      TAXOWEAVE_SIMILARITY_URL: http://similarity:8000
      TAXOWEAVE_EMBEDDINGS_URL: http://embeddings:8000
      TAXOWEAVE_ENRICHMENT_URL: http://enrichment:8000
      TAXOWEAVE_ALIGNMENT_URL: http://alignment:8000

  similarity:
    <<: *app
    command: taxoweave serve similarity --host 0.0.0.0 --port 8000

  embeddings:
    <<: *app
    command: taxoweave serve embeddings --host 0.0.0.0 --port 8000

  enrichment:
    <<: *app
    command: taxoweave serve enrichment --host 0.0.0.0 --port 8000

  alignment:
    <<: *app
    command: taxoweave serve alignment --host 0.0.0.0 --port 8000

  postgres:
    image: postgres:18
    user: postgres
    restart: unless-stopped
    # Each replica keeps up to about 25 connections.
    command: postgres -c max_connections=400
    environment:
      POSTGRES_USER: taxoweave
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - catalog:/var/lib/postgresql
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=taxoweave]
      interval: 5s

  store:
    image: chrislusf/seaweedfs:4.18
    user: seaweed
    restart: unless-stopped
    entrypoint: [weed]
    # The master, volume and filer ask for no credentials, so they stay inside the container.
    command: >-
      server -dir=/data -ip=127.0.0.1 -master.port=9333 -volume.port=8080 -filer.port=8888
      -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=0
      -s3 -s3.ip.bind=0.0.0.0 -s3.port=8333 -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: taxoweave
      AWS_SECRET_ACCESS_KEY: ${S3_SECRET:?}
    volumes:
      - artifacts:/data
    healthcheck:
      # The store is healthy once it has the bucket, which the first check creates.
      test:
        - CMD-SHELL
        - >-
          ask() { echo "$$1" | weed shell -master=127.0.0.1:9333; };
          ask s3.bucket.list | grep -qw taxoweave
          || { ask "s3.bucket.create -name taxoweave"; false; }
      interval: 5s
      timeout: 10s
      start_period: 60s

volumes:
  artifacts:
  cache:
  catalog:
