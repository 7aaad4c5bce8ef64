with ratings as (
    select
        list_id,
        count(case when games > 0 then 1 end) as active_players,
        round(avg(rating), 1) as mean_rating,
        round(avg(rating - previous_rating), 2) as drift,
        count(*) - count(previous_rating) as arrivals
    from {{ ref('rating_history') }}
    group by list_id
),

counted as (
    select
        list_id,
        count(distinct game_id) as games
    from {{ ref('game_verdicts') }}
    where verdict in ('rated', 'qualifying')
    group by list_id
)

select
    lists.list_id,
    lists.players,
    coalesce(ratings.active_players, 0) as active_players,
    coalesce(counted.games, 0) as games,
    coalesce(ratings.arrivals, 0) as arrivals,
    ratings.mean_rating,
    ratings.drift
from {{ ref('lists') }} as lists
left join ratings on lists.list_id = ratings.list_id
left join counted on lists.list_id = counted.list_id
