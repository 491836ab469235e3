name: safe-cloud
description: Asks you before Claude destroys infrastructure or data, with terraform, kubectl, helm, docker, the tool of a cloud or a hosting service, a database client or connector, or a migration tool.
limits: It knows the usual tools, and no others. It does not see SQL in a file that is already there, what a script does, what a connector does other than run a command or SQL or drop a database or table, or what a plain terraform apply will replace. It cannot tell test from production.
license: MIT
exceptions: true

use:
  - safe-databases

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

  - id: hosting
    runs:
      - heroku destroy|*:destroy|pg:reset|pg:backups:restore|pg:copy|addons:remove
      - fly destroy|delete
      - vercel remove|rm
      - netlify sites:delete
      - firebase *:delete|database:remove
      - wrangler|railway|supabase|neon*|pscale|turso|doctl|hcloud|atlas delete|destroy
      - serverless|sls|sst remove
      - railway down
      - doctl rm
    except: [env, secret, secrets, --dry-run, --help, -h]
    do:
      - ask: This deletes an app, a database or its data at a hosting service.

  - id: volumes
    runs:
      - docker volume rm|prune
      - docker system prune --volumes
      - docker compose down|rm --volumes
      - docker rm --volumes
      - supabase stop --no-backup
    except: [--dry-run, --dryrun, --help, -h, help]
    do:
      - ask: This deletes docker volumes, with the data in them.
