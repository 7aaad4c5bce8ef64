with tournaments as (
    select * from {{ source('working', 'tournaments') }}
    where list_id = {{ period_id() }}
),

-- 4.1 (ours): each list's games of a long event are an event of their own.
parts as (
    select
        games.tournament_id,
        min(games.played_on) filter (where games.list_id = {{ period_id() }}) as first_day,
        max(games.played_on) filter (where games.list_id = {{ period_id() }}) as last_day,
        min(games.played_on) as first_day_of_all
    from {{ source('working', 'games') }} as games
    semi join tournaments
        on games.tournament_id = tournaments.tournament_id and tournaments.rated_by = 'round'
    group by games.tournament_id
)

select
    tournaments.tournament_id,
    tournaments.kind,
    tournaments.system,
    tournaments.fide_rules,
    tournaments.minutes_to_move_60,
    tournaments.first_control_moves,
    tournaments.rounds,
    -- Games with no date all have the last day, which says nothing of their start.
    case
        when parts.first_day_of_all < tournaments.end_date then parts.first_day
        else tournaments.start_date
    end as start_date,
    coalesce(parts.last_day, tournaments.end_date) as end_date,
    tournaments.start_date - tournaments.announced_on as days_announced_ahead,
    tournaments.ruling,
    tournaments.waiver_id is not null as is_waived,
    coalesce(kept_codes.merged_into, tournaments.member_code) as member_code
from tournaments
left join parts on tournaments.tournament_id = parts.tournament_id
left join {{ source('period', 'kept_codes') }} as kept_codes
    on tournaments.member_code = kept_codes.member_code
