-- One row is a member, with what the compared list booked for them. Points are in hundredths.
with booked as (
    select
        member_code,
        sum(100 * points) filter (where kind in ('game', 'rounding')) as played,
        sum(100 * points) filter (where kind in ('correction', 'adjustment', 'deduction')) as own,
        bool_or(kind = 'entry' and article != 'FIDE') as has_entered,
        bool_or(kind = 'struck' and article != 'FIDE') as was_struck
    from rating_ledger
    where list_id = getvariable('list_id')
    group by member_code
),

counted as (
    select
        member_code,
        count(*) as games
    from game_verdicts
    where list_id = getvariable('list_id') and verdict in ('rated', 'qualifying')
    group by member_code
),

history as (
    select * from rating_history
    where list_id = getvariable('list_id')
)

select
    players.member_code,
    nullif(concat_ws(', ', players.last_name, players.first_name), '') as name,
    players.fide_id,
    players.merged_into,
    players.is_suppressed,
    players.member_from,
    players.member_until,
    history.rating::bigint as ours,
    coalesce(counted.games, 0) as our_games,
    (history.rating - (coalesce(booked.played, 0) + coalesce(booked.own, 0)) / 100)::bigint
        as opened,
    coalesce(booked.own, 0)::bigint as own_hundredths,
    coalesce(booked.has_entered, false) as has_entered,
    coalesce(booked.was_struck, false) as was_struck
from players
left join history on players.member_code = history.member_code
left join booked on players.member_code = booked.member_code
left join counted on players.member_code = counted.member_code
