with latest as (
    {{ latest_rows(source('raw', 'appeals'), 'appeal_id') }}
)

select
    latest.appeal_id,
    coalesce(members.member_code, latest.member_code) as member_code,
    latest.list_id,
    latest.filed_on,
    latest.decided_on,
    latest.outcome,
    latest.escalated_on,
    latest.final_outcome
from latest
inner join {{ source('working', 'run') }} as run
    on coalesce(latest.series, run.first_series) = run.series
left join {{ ref('stg_members') }} as members
    on {{ key_of('latest.member_code') }} = members.code_key
