# Copy env.example to .env beside this file, fill it in, then: docker compose up --detach --build
x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-site: &site
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgres://league:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/league
    REDIS_URL: redis://redis:6379/0
    # The web port is not published, so only Caddy reaches it, from whichever address Docker gives it.
    LEAGUE_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  volumes:
    - data:/data
  stop_grace_period: 30s

services:
  web:
    <<: *site
    command: [club-league, serve, --host, 0.0.0.0]
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_started
    # It listens once it has migrated. /health/ would not do here: it can be waiting for the worker.
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8000))"]
      interval: 10s
      start_period: 10m

  worker:
    <<: *site
    command: [celery, --app, league.site.celery, worker, --concurrency, "2"]
    depends_on:
      web:
        condition: service_healthy

  beat:
    <<: *site
    command: [celery, --app, league.site.celery, beat]
    depends_on:
      web:
        condition: service_healthy

  postgres:
    <<: *service
    image: postgres:17
    environment:
      POSTGRES_USER: league
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, league]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    # Nothing in Redis needs saving: the database records what is still to be rated.
    command: [redis-server, --save, ""]

  caddy:
    <<: *service
    image: caddy:2
    environment:
      LEAGUE_URL: ${LEAGUE_URL:?Set LEAGUE_URL in .env}
      LEAGUE_UPSTREAM: web:8000
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

volumes:
  data:
  postgres:
  caddy:
