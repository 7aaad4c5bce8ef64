{{ config(materialized='stored') }}

with reports as (
    select * from {{ ref('stg_claimed_reports') }}
),

-- The results that the office had before it when it decided.
named as (
    select
        withdrawals.decision_id,
        reports.report_id,
        reports.tournament_id,
        reports.load_id < withdrawals.load_id as is_earlier
    from reports
    inner join {{ ref('stg_withdrawals') }} as withdrawals
        on {{ key_of('reports.tournament_id') }} = withdrawals.target_key
    where
        withdrawals.table_name = 'results'
        and withdrawals.revocation_key is null
        and reports.load_id <= withdrawals.load_id
        and starts_with(reports.sha256, withdrawals.version)
    qualify is_earlier = max(is_earlier) over (partition by withdrawals.decision_id)
),

concerned as materialized (
    select reports.* from reports
    semi join named on reports.tournament_id = named.tournament_id
),

contents as (
    {{ report_contents('concerned') }}
),

described as (
    select
        concerned.*,
        coalesce(contents.content::varchar, concerned.sha256) as content
    from concerned
    left join contents on concerned.report_id = contents.report_id
)

-- The same games stay withdrawn when they come again.
select
    alike.report_id,
    alike.tournament_id,
    named.decision_id
from named
inner join described on named.report_id = described.report_id
inner join described as alike
    on described.tournament_id = alike.tournament_id and described.content = alike.content
union
select
    reports.report_id,
    reports.tournament_id,
    files.decision_id
from reports
inner join {{ ref('stg_withdrawn_files') }} as files on reports.sha256 = files.sha256
-- Of a file that was sent for several trips, a name means its own.
where (reports.trip_path in files.paths) is not false
