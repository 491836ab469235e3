name: safe-cloud
description: Asks you before Claude destroys infrastructure or data, with terraform, kubectl, helm, AWS, Google Cloud, Azure, docker, a SQL client or a migration tool.
limits: It knows the usual tools, and no others. It does not see SQL in a file, what a script or an MCP tool does, or what a plain terraform apply will replace. It cannot tell test from production.
license: MIT
exceptions: true

let:
  isDeleteAll(sql): sql contains "delete from" and (sql not contains "where" or sql contains "where 1=1")

hooks:
  - id: infrastructure
    runs:
      - terraform|terragrunt destroy
      - terraform|terragrunt apply -destroy
      - terraform state|workspace rm|delete
      - pulumi|cdk|cdktf destroy|down
      - pulumi stack rm
    except: [--dry-run, --dryrun, --help, -h, help]
    do:
      - ask: This destroys infrastructure.

  - id: cluster
    runs:
      - kubectl delete|drain
      - kubectl replace --force
      - helm uninstall
      - eksctl delete
    except: [--dry-run, --help, -h]
    do:
      - ask: This removes things from a cluster.

  - id: cloud
    runs:
      - aws delete*|terminate*|purge*|batch-delete*|schedule-key-deletion
      - aws s3 rm|rb
      - aws s3 sync --delete
      - gcloud|az delete|delete-batch|destroy|purge
      - gcloud storage rm
      - gsutil|bq rm|rb
      - gsutil rsync -d
      - az storage remove
    except: [--dry-run, --dryrun, --help, -h, help]
    do:
      - ask: This deletes something in the cloud.

  - id: volumes
    runs:
      - docker volume rm|prune
      - docker system prune --volumes
      - docker compose down --volumes
    except: [--dry-run, --dryrun, --help, -h, help]
    do:
      - ask: This deletes docker volumes, with the data in them.

  - id: drop-data
    runs: psql|mysql|sqlite3|duckdb|sqlcmd|clickhouse*|cockroach|bq|mongosh|redis-cli
    contains:
      [drop table, drop database, drop schema, drop column, "truncate ", dropDatabase(, .drop(, "deleteMany({})", "deleteMany({ })", deleteMany(), flushall, flushdb]
    do:
      - ask: This destroys data in a database.

  - id: delete-all-rows
    runs: psql|mysql|sqlite3|duckdb|sqlcmd|clickhouse*|cockroach|bq|mongosh|redis-cli
    contains: delete from
    when: any(split(lower(e.command), ";"), isDeleteAll(#))
    do:
      - ask: This deletes every row of a table.

  - id: reset-database
    runs:
      - dropdb
      - mysqladmin drop
      - pg_restore --clean
      - prisma migrate reset
      - prisma db push --force-reset|--accept-data-loss
      - rails|rake db:drop*|db:reset*|db:purge*|db:migrate:reset|db:schema:load
      - artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - php artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - manage.py|django-admin flush|reset_db
      - alembic downgrade base
      - mix ecto.drop|ecto.reset
      - supabase db reset
      - dotnet ef database drop
      - flyway|liquibase|goose clean|drop-all|reset
      - mvn|mvnw|gradle|gradlew flyway:clean|flywayClean
      - typeorm schema:drop
      - sequelize* db:drop|db:migrate:undo:all
    except: [--dry-run, --help] # To these, -h is a host.
    do:
      - ask: This empties a database.
