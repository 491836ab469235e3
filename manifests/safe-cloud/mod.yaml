name: safe-cloud
description: Asks you before Claude destroys infrastructure or data, with terraform, kubectl, helm, AWS, Google Cloud, Azure, docker, a SQL client or a migration tool.
limits: It does not see SQL in a file, what a script or an MCP tool does, or what a plain terraform apply will replace. It cannot tell test from production.
license: MIT

hooks:
  - id: infrastructure
    runs:
      - terraform|terragrunt destroy
      - terraform|terragrunt apply -destroy
      - terraform state|workspace rm|delete
      - pulumi|cdk destroy|down
    except: &harmless [--dry-run, --dryrun, --help, -h, help]
    do:
      - ask: This destroys infrastructure.

  - id: cluster
    runs:
      - kubectl delete|drain
      - helm uninstall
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
    except: *harmless
    do:
      - ask: This deletes something in the cloud.

  - id: volumes
    runs:
      - docker volume rm|prune
      - docker system prune --volumes
      - docker compose down --volumes
    except: *harmless
    do:
      - ask: This deletes docker volumes, with the data in them.

  - id: drop-data
    runs: &databases psql|mysql|sqlite3|duckdb|sqlcmd|clickhouse*|cockroach|mongosh|redis-cli
    contains:
      [drop table, drop database, drop schema, drop column, truncate, dropDatabase(, .drop(, "deleteMany({})", flushall, flushdb]
    do:
      - ask: This destroys data in a database.

  - id: delete-all-rows
    runs: *databases
    contains: delete from
    unless: lower(e.command) contains "where"
    do:
      - ask: This deletes every row of a table.

  - id: reset-database
    runs:
      - dropdb
      - mysqladmin drop
      - prisma migrate reset
      - prisma db push --force-reset|--accept-data-loss
      - rails|rake db:drop*|db:reset*|db:purge*|db:migrate:reset
      - php artisan migrate:fresh|migrate:reset|migrate:refresh|db:wipe
      - "*manage.py|django-admin flush|reset_db"
      - python *manage.py flush|reset_db
      - alembic downgrade base
      - mix ecto.drop|ecto.reset
      - supabase db reset
      - dotnet ef database drop
      - flyway clean
      - typeorm schema:drop
      - sequelize* db:drop|db:migrate:undo:all
    except: *harmless
    do:
      - ask: This empties a database.
