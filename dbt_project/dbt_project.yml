name: ratingcore
profile: ratingcore
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false

vars:
  # The age groups of the top lists, by year of birth. No rating depends on them.
  top_list_junior_age: 20
  top_list_senior_age: 60

models:
  ratingcore:
    +materialized: view
    staging:
      +schema: staging
    placement:
      +schema: placement
    reconciliation:
      +schema: reconciliation
    eligibility:
      +schema: eligibility
    marts:
      +schema: marts
      +contract:
        enforced: true
      review:
        +materialized: ephemeral
        +contract:
          enforced: false
    analysis:
      +schema: analysis
      +contract:
        enforced: true
