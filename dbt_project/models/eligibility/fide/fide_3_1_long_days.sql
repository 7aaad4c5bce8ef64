with games as (
    select
        players.tournament_id,
        games.played_on,
        games.round
    from {{ source('period', 'games') }} as games
    inner join {{ source('period', 'participants') }} as players
        on games.white_id = players.participant_id
),

days as (
    select
        tournament_id,
        count(distinct round) as rounds
    from games
    group by tournament_id, played_on
),

-- Games with no date all have the last day, so theirs are spread evenly over the event.
busiest as (
    select
        events.tournament_id,
        events.minutes_to_move_60,
        case
            when count(*) > 1 then max(days.rounds)
            else ceil(max(days.rounds) / (events.end_date - events.start_date + 1))::integer
        end as rounds_a_day
    from days
    inner join {{ source('period', 'tournaments') }} as events
        on days.tournament_id = events.tournament_id
    semi join {{ source('period', 'verdicts') }} as verdicts
        on days.tournament_id = verdicts.tournament_id and verdicts.status = 'accepted'
    group by events.tournament_id, events.minutes_to_move_60, events.start_date, events.end_date
)

select
    busiest.tournament_id,
    busiest.rounds_a_day
from busiest
cross join {{ source('period', 'rulebook') }} as rules
-- 3.1
where
    busiest.rounds_a_day > rules.max_rounds_a_day
    or busiest.rounds_a_day * busiest.minutes_to_move_60 > rules.max_minutes_a_day
