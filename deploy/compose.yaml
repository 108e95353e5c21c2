# A whole school on one machine. docs/running.md says how to use this.

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-many-files: &many-files
  nofile: { soft: 65536, hard: 65536 }

x-sumsleuth: &sumsleuth
  <<: *service
  build: { context: .., dockerfile: deploy/Dockerfile }
  init: true
  read_only: true
  cap_drop: [ALL]
  tmpfs: [/tmp]
  # The secret key and the backups.
  volumes: ["data:/data"]
  environment:
    SUMSLEUTH_HOME: /data
    SUMSLEUTH_PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL in .env}
    SUMSLEUTH_RETENTION_DAYS: ${RETENTION_DAYS:-}
    DATABASE_URL: postgresql://sumsleuth:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres:5432/sumsleuth
    REDIS_URL: redis://redis:6379/0
    # The proxy, which alone may say what a client's address is.
    FORWARDED_ALLOW_IPS: &proxy-address 172.29.86.2
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-patient: &patient
  interval: 1m
  timeout: 30s
  # Time for a backup and a migration.
  start_period: 10m

services:
  web:
    <<: *sumsleuth
    command: [sumsleuth, serve, --host, 0.0.0.0, --port, "8000", --no-worker]
    ulimits: *many-files
    healthcheck:
      <<: *patient
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]

  worker:
    <<: *sumsleuth
    command: [sumsleuth, worker]
    healthcheck:
      <<: *patient
      test: [CMD, sumsleuth, health, worker]

  scheduler:
    <<: *sumsleuth
    command: [sumsleuth, scheduler]
    healthcheck:
      <<: *patient
      test: [CMD, sumsleuth, health, scheduler]

  postgres:
    <<: *service
    # Another major version cannot open this volume. Move with `backup` and `restore`.
    image: postgres:17
    environment:
      POSTGRES_USER: sumsleuth
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    shm_size: 256m
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which is shut while the image first makes its database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sumsleuth]
      interval: 5s
      start_period: 2m

  redis:
    <<: *service
    image: redis:7-alpine
    user: redis
    # It holds nothing that cannot be lost.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    <<: *service
    image: caddy:2
    command: [caddy, run, --config, /etc/caddy/Caddyfile, --adapter, caddyfile]
    ulimits: *many-files
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?Set PUBLIC_URL in .env}
      TLS: ${TLS:-}
    # IPv4 only: on IPv6, Docker would hide every client behind its own address.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    networks:
      default: { ipv4_address: *proxy-address }
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ./certificates:/certificates:ro
      - proxy:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020"]
      interval: 30s

networks:
  default:
    ipam:
      config: [{ subnet: 172.29.86.0/24, ip_range: 172.29.86.128/25 }]

volumes:
  data:
  database:
  proxy:
