# Two replicas on one Neo4j and one PostgreSQL. See docs/operating.md.
x-replica: &replica
  build: .
  restart: unless-stopped
  environment:
    SEGUE_CONFIG: /etc/segue.toml
    SEGUE_API_KEY: ${SEGUE_API_KEY:?set it in .env}
    SEGUE_CURATOR_TOKEN: ${SEGUE_CURATOR_TOKEN:?set it in .env}
    SEGUE_NEO4J_URI: bolt://neo4j:7687
    SEGUE_NEO4J_PASSWORD: ${DATABASE_PASSWORD:?set it in .env, in letters and digits}
    SEGUE_DATABASE_URL: postgresql://segue:${DATABASE_PASSWORD}@postgres/segue
    SEGUE_NEWSAPI_KEY: ${SEGUE_NEWSAPI_KEY:-}
    SEGUE_REDDIT_CLIENT_ID: ${SEGUE_REDDIT_CLIENT_ID:-}
    SEGUE_REDDIT_CLIENT_SECRET: ${SEGUE_REDDIT_CLIENT_SECRET:-}
    SEGUE_ALERT_URL: ${SEGUE_ALERT_URL:-}
  configs:
    - source: settings
      target: /etc/segue.toml
  depends_on:
    neo4j:
      condition: service_healthy
    postgres:
      condition: service_healthy

services:
  segue-1:
    <<: *replica
    ports: ["127.0.0.1:8001:8000"]
    volumes: ["segue-1:/data"]

  segue-2:
    <<: *replica
    ports: ["127.0.0.1:8002:8000"]
    volumes: ["segue-2:/data"]

  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${DATABASE_PASSWORD}
      NEO4J_dbms_usage__report_enabled: "false"
    volumes: ["neo4j:/data"]
    healthcheck:
      test: ["CMD-SHELL", "cypher-shell -u neo4j -p \"$${NEO4J_AUTH#neo4j/}\" 'RETURN 1'"]
      interval: 10s
      timeout: 20s
      start_period: 90s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: segue
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "segue"]
      interval: 5s

configs:
  settings:
    file: segue.toml

volumes:
  segue-1:
  segue-2:
  neo4j:
  postgres:
