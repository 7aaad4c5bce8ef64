{{ config(materialized='table') }}

-- A decision about a tournament applies whatever its date, and of two the later holds.
select
    tournament_id,
    arg_max(action, precedence) filter (where action in ('accept', 'exclude')) as ruling,
    arg_max(decision_id, precedence) filter (where action in ('accept', 'exclude')) as ruling_id,
    arg_max(value, precedence) filter (where action = 'move') as moved_to,
    arg_max(decision_id, precedence) filter (where action = 'waive') as waiver_id,
    coalesce(list(decision_id order by precedence) filter (where action = 'link'), []) as link_ids
from {{ ref('stg_decisions') }}
where revoked_by is null and tournament_id is not null
group by tournament_id
