with reports as (
    select * from {{ ref('stg_claimed_reports') }}
),

-- The results that the office had before it when it decided.
named as (
    select
        withdrawals.decision_id,
        reports.tournament_id,
        reports.sha256,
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
)

select
    reports.report_id,
    reports.tournament_id,
    named.decision_id
from reports
inner join named on reports.tournament_id = named.tournament_id and reports.sha256 = named.sha256
union
select
    reports.report_id,
    reports.tournament_id,
    files.decision_id
from reports
inner join {{ ref('stg_withdrawn_files') }} as files on reports.sha256 = files.sha256
