# Publishes PostgreSQL and Redis for workers on other machines. Their traffic is not encrypted, so
# name an address on a trusted network or a VPN. In .env:
#
#   COMPOSE_FILE=docker-compose.yml:docker-compose.remote-workers.yml
#   PQHW_WORKERS_ADDRESS=192.0.2.10
services:
  postgres:
    ports:
      - ${PQHW_WORKERS_ADDRESS:?give the address at which workers reach this machine}:5432:5432
  redis:
    ports:
      - ${PQHW_WORKERS_ADDRESS:?give the address at which workers reach this machine}:6379:6379
