select
    tournaments.tournament_id,
    tournaments.kind,
    tournaments.system,
    tournaments.software,
    tournaments.fide_rules,
    tournaments.minutes_to_move_60,
    tournaments.start_date,
    tournaments.announced_on,
    tournaments.ruling,
    coalesce(kept_codes.merged_into, tournaments.member_code) as member_code
from {{ source('working', 'tournaments') }} as tournaments
left join {{ source('period', 'kept_codes') }} as kept_codes
    on tournaments.member_code = kept_codes.member_code
where tournaments.list_id = {{ period_id() }}
