# A server, a worker and PostgreSQL on one machine. See docs/deploy.md.
name: greenlight

x-greenlight: &greenlight
  build: .
  init: true
  restart: unless-stopped
  # It waits for the answers to paid requests already sent.
  stop_grace_period: 11m
  environment:
    GREENLIGHT_DATABASE_URL: postgresql://greenlight:${POSTGRES_PASSWORD:?}@database/greenlight
    GREENLIGHT_SECRET: ${GREENLIGHT_SECRET:?}
    GREENLIGHT_STORAGE_URL: file:///data/files
    GREENLIGHT_ALLOWED_HOSTS: ${GREENLIGHT_ALLOWED_HOSTS:-}
  volumes: [data:/data]
  depends_on:
    database: { condition: service_healthy }

services:
  server:
    <<: *greenlight
    ports: ["127.0.0.1:8642:8642"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8642/api/health')"]
      start_period: 1m

  worker:
    <<: *greenlight
    command: [worker]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: greenlight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, which the temporary server of its first start does not answer.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, greenlight]
      interval: 2s
      retries: 30

volumes:
  data:
  database:
