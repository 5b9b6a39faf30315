# Two bot processes on PostgreSQL. See docs/scaling.md; one process on SQLite needs none of this.
# Put DISCORD_TOKEN and a POSTGRES_PASSWORD of letters and digits in .env.
# For the web board, add WEB_PORT and PUBLIC_URL there.

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Set DISCORD_TOKEN in .env}
  DATABASE_URL: postgresql://bot:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database/bot
  SHARD_COUNT: "2"
  METRICS_PORT: "9204"
  METRICS_HOST: 0.0.0.0
  WEB_PORT: ${WEB_PORT:-}
  WEB_HOST: 0.0.0.0
  PUBLIC_URL: ${PUBLIC_URL:-}
  DISCORD_CLIENT_SECRET: ${DISCORD_CLIENT_SECRET:-}

x-bot: &bot
  build: .
  restart: unless-stopped
  depends_on:
    database:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9204/health", timeout=5)
    start_period: 30s

services:
  shard-0:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "0"
    ports:
      - 127.0.0.1:9204:9204
      # One process serves every player's web board. With no WEB_PORT, nothing listens here.
      - 127.0.0.1:${WEB_PORT:-}:${WEB_PORT:-8048}

  shard-1:
    <<: *bot
    environment:
      <<: *settings
      SHARD_IDS: "1"
    ports:
      - 127.0.0.1:9205:9204

  database:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: bot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - games:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, bot]
      interval: 5s

volumes:
  games:
