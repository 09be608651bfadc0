# docs/deploy.md says which files to put beside this one.
services:
  worker:
    build: ..
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    depends_on:
      postgres: { condition: service_healthy }
    ports: ["127.0.0.1:8787:8787"]
    env_file: .env
    environment:
      JIRA_API_TOKEN_FILE: /run/secrets/jira_token
      AUTO_ONCALL_INITIAL_MODE: shadow
      AUTO_ONCALL_POLICY: /config/policy.yaml
      AUTO_ONCALL_API_TOKEN_FILE: /run/secrets/api_token
      DATABASE_URL_FILE: /run/secrets/database_url
    # A folder, since a mounted file would not follow an editor that replaces it.
    volumes: ["./config:/config:ro"]
    secrets: [jira_token, api_token, database_url]

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: auto_oncall
      POSTGRES_PASSWORD_FILE: /run/secrets/postgres_password
    volumes: ["postgres:/var/lib/postgresql/data"]
    secrets: [postgres_password]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=auto_oncall]
      interval: 5s
      retries: 12

volumes:
  postgres: { name: auto-oncall-postgres }

secrets:
  jira_token: { file: ./secrets/jira_token }
  api_token: { file: ./secrets/api_token }
  database_url: { file: ./secrets/database_url }
  postgres_password: { file: ./secrets/postgres_password }
