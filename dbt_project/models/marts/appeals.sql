with dated as (
    select
        appeals.*,
        -- Art. 9.1
        lists.published_on + rules.appeal_days as appeal_until,
        -- Art. 9.2
        case when appeals.outcome = 'rejected' then appeals.decided_on + rules.escalation_days end
            as escalate_until
    from {{ ref('stg_appeals') }} as appeals
    left join {{ source('working', 'lists') }} as lists on appeals.list_id = lists.list_id
    asof left join {{ source('working', 'rulebooks') }} as rules
        on {{ period_start('appeals.list_id') }} >= rules.valid_from
)

select
    appeal_id,
    member_code,
    list_id,
    filed_on,
    appeal_until,
    filed_on <= appeal_until as is_in_time,
    decided_on,
    escalate_until,
    escalated_on,
    escalated_on <= escalate_until as is_escalated_in_time,
    case
        when final_outcome is not null then final_outcome
        when escalated_on is not null then 'escalated'
        else coalesce(outcome, 'open')
    end as status
from dated
