name: ratingcore
profile: ratingcore
require-dbt-version: ">=1.11.0"

flags:
  send_anonymous_usage_stats: false
  # models/home/ exists only beside a home's own models.
  warn_error_options:
    silence: [UnusedResourceConfigPath]

vars:
  # The age groups of the top lists, by year of birth. No rating depends on them.
  top_list_junior_age: 20
  top_list_senior_age: 60
  # The series of the seeds. In a home, each series' warehouse says these itself.
  seeds_regulation: fse
  seeds_period_months: 2

# A model's `meta.published` says whether a release has it, and how:
#   frozen    a table that each list adds its rows to, by list_id
#   present   a table that each release writes anew
#   view      a view over other published models
models:
  ratingcore:
    +materialized: view
    staging:
      +schema: staging
    matching:
      +schema: matching
    placement:
      +schema: placement
    reconciliation:
      +schema: reconciliation
    rating:
      +schema: rating
      fse: {+tags: [fse]}
      fide: {+tags: [fide]}
    # A regulation's own models are built only for its series.
    eligibility:
      +schema: eligibility
      fse: {+tags: [fse]}
      fide: {+tags: [fide]}
    marts:
      +schema: marts
      +meta: {published: present}
      review:
        +materialized: ephemeral
        +meta: {published: false}
      corrections:
        +materialized: ephemeral
        +meta: {published: false}
      privacy:
        +materialized: ephemeral
        +meta: {published: false}
    analysis:
      +schema: analysis
      +meta: {published: view}
    # A home's own models/ folder
    home:
      +schema: marts
      +meta: {published: present}

# The gate runs the tests with this tag.
data_tests:
  ratingcore:
    +tags: [gate]
    fse: {+tags: [fse]}
    fide: {+tags: [fide]}

seeds:
  ratingcore:
    +enabled: "{{ target.name == 'dev' }}"
    raw: {+schema: raw}
    working: {+schema: working}
    period: {+schema: period}
    sealed: {+schema: sealed}
