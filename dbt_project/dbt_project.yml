name: ratingcore
profile: ratingcore
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

models:
  ratingcore:
    +materialized: view
    staging:
      +schema: staging
    placement:
      +schema: placement
    eligibility:
      +schema: eligibility
    marts:
      +schema: marts
      +contract:
        enforced: true
      +persist_docs:
        relation: true
        columns: true
      review:
        +materialized: ephemeral
        +contract:
          enforced: false
