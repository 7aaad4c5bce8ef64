with sizes as (
    select
        tournament_id,
        count(*) as games
    from {{ source('working', 'games') }}
    where list_id = {{ period_id() }}
    group by tournament_id
)

select
    tournaments.* exclude (list_id),  -- noqa: RF02
    verdicts.* exclude (tournament_id),  -- noqa: RF02
    sizes.games,
    coalesce(counted.games, 0) as counted_games
from {{ source('working', 'tournaments') }} as tournaments
inner join {{ source('period', 'verdicts') }} as verdicts
    on tournaments.tournament_id = verdicts.tournament_id
inner join sizes on tournaments.tournament_id = sizes.tournament_id
left join {{ source('period', 'counted') }} as counted
    on tournaments.tournament_id = counted.tournament_id
where tournaments.list_id = {{ period_id() }}
