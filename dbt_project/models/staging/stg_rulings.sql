{{ config(materialized='stored') }}

with decisions as (
    select
        tournament_id,
        decision_id,
        action,
        value,
        precedence
    from {{ ref('stg_decisions') }}
    where revoked_by is null and tournament_id is not null and not is_for_other_series
    union all by name
    -- A published list keeps its tournament, so withdrawing the announcement excludes it.
    select
        tournament_id,
        withdrawn_by as decision_id,
        'exclude' as action,
        1::bigint << 62 as precedence
    from {{ ref('stg_tournaments') }}
    where withdrawn_by is not null
)

-- A decision about a tournament applies whatever its date, and of two the later holds.
select
    tournament_id,
    arg_max(action, precedence) filter (where action in ('accept', 'exclude')) as ruling,
    arg_max(decision_id, precedence) filter (where action in ('accept', 'exclude')) as ruling_id,
    arg_max(value, precedence) filter (where action = 'move') as moved_to,
    arg_max(decision_id, precedence) filter (where action = 'waive') as waiver_id,
    bool_or(action = 'confirm') as is_confirmed,
    coalesce(list(decision_id order by precedence) filter (where action = 'link'), []) as link_ids,
    list(decision_id order by precedence) filter (where action = 'estimate') as estimate_ids
from decisions
group by tournament_id
