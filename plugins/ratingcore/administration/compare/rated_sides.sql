-- One row is a member's side of a game that we rated in the compared list or beside it.
with sides as (
    select
        *,
        count(*) over (partition by list_id, member_code) as games
    from rating_ledger
    where kind = 'game' and list_id between getvariable('list_before') and getvariable('list_after')
),

starts as (
    select
        list_id,
        tournament_id,
        member_code,
        max(rating) as own_rating
    from start_ratings
    where list_id between getvariable('list_before') and getvariable('list_after')
    group by list_id, tournament_id, member_code
),

events as (
    select
        tournament_id,
        min(start_date) as start_date
    from tournaments
    group by tournament_id
)

select
    sides.list_id,
    sides.member_code,
    sides.tournament_id,
    sides.opponent_rating::bigint as opponent_rating,
    (2 * sides.score)::bigint as half_points,
    (100 * sides.points)::bigint as hundredths,
    -- The ledger has the K after the limit for a busy month, which a trial applies again.
    if(
        sides.k = getvariable('k_limit') // sides.games, greatest(sides.k, earlier.k), sides.k
    )::bigint as k,
    starts.own_rating,
    events.start_date,
    events.start_date >= getvariable('period_start') as starts_in_period
from sides
left join starts
    on
        sides.list_id = starts.list_id
        and sides.tournament_id = starts.tournament_id
        and sides.member_code = starts.member_code
left join events on sides.tournament_id = events.tournament_id
left join rating_history as earlier
    on sides.member_code = earlier.member_code and earlier.list_id = getvariable('list_before')
