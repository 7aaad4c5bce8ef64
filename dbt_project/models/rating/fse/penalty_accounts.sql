with booked as (
    select
        tournament_id,
        sum(hundredths) as hundredths,
        arg_max(decision_id, list_id) as decision_id
    from {{ source('sealed', 'bookings') }}
    where article = '8.2'
    group by tournament_id
)

select
    penalties.tournament_id,
    penalties.member_code,
    penalties.penalty,
    coalesce(booked.hundredths, 0)::bigint as booked,
    -- Art. 8.2 (ours): a waiver or an exclusion lifts the deduction.
    coalesce(rulings.waiver_id, if(rulings.ruling = 'exclude', rulings.ruling_id, null))
        as lifted_by,
    lifted_by is not null as is_lifted,
    coalesce(
        lifted_by, decisions.revoked_by, if(booked.decision_id is null, null, rulings.ruling_id)
    ) as decision_id
from {{ source('sealed', 'penalties') }} as penalties
left join {{ ref('stg_rulings') }} as rulings on penalties.tournament_id = rulings.tournament_id
left join booked on penalties.tournament_id = booked.tournament_id
left join {{ ref('stg_decisions') }} as decisions on booked.decision_id = decisions.decision_id
