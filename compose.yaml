x-evalens: &evalens
  build: .
  init: true
  stop_grace_period: 30s
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://evalens:${POSTGRES_PASSWORD:?Choose a password}@postgres/evalens
    EVALENS_SECRET: ${EVALENS_SECRET:?Make one with openssl rand -hex 32}
    EVALENS_PUBLIC_URL: ${EVALENS_PUBLIC_URL:-http://localhost:3000}
  depends_on:
    postgres:
      condition: service_healthy

services:
  server:
    <<: *evalens
    ports: ["3000:3000"]
    volumes: ["uploads:/data"]
    healthcheck:
      test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((r) => process.exit(r.ok ? 0 : 1))"]

  worker:
    <<: *evalens
    command: worker

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: evalens
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "evalens"]
      interval: 2s

volumes:
  postgres:
  uploads:
