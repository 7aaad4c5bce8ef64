with standing as materialized (
    select * from {{ ref('standing_games') }}
),

entrants as (
    select * from {{ ref('entrants') }}
),

leagues as (
    select tournament_id from {{ source('sealed', 'tournaments') }}
    where rated_by = 'round'
    union
    select tournament_id from {{ ref('stg_tournaments') }}
    where rated_by = 'round'
),

-- Games once published keep their list, even after a time away. Only a league has several.
published as (
    select games.* from {{ source('sealed', 'games') }} as games
    semi join leagues on games.tournament_id = leagues.tournament_id
    where games.list_id <= {{ published_through() }}
),

published_lists as (
    select
        game_id,
        min(period_id) as list_id
    from published
    group by game_id
),

published_tournaments as (
    select
        tournament_id,
        max(period_id) as list_id
    from {{ source('sealed', 'tournaments') }}
    where list_id <= {{ published_through() }} and rated_by = 'tournament'
    group by tournament_id
),

vanished as materialized (
    select
        published.*,
        [white.person_key, black.person_key] as people
    from published
    anti join standing on published.game_id = standing.game_id
    inner join entrants as white on published.white_entrant_id = white.entrant_id
    inner join entrants as black on published.black_entrant_id = black.entrant_id
),

-- A game sent again with another player has another id, but it is a correction and no arrival.
successors as (
    select
        standing.game_id,
        min(vanished.period_id) as list_id
    from standing
    inner join vanished
        on standing.tournament_id = vanished.tournament_id and standing.round = vanished.round
    inner join entrants as white on standing.white_entrant_id = white.entrant_id
    inner join entrants as black on standing.black_entrant_id = black.entrant_id
    where
        list_has_any(vanished.people, [white.person_key, black.person_key])
        or standing.match is not distinct from vanished.match
        and standing.played_on = vanished.played_on
    group by standing.game_id
),

dated as (
    select
        standing.*,
        coalesce(published_lists.list_id, published_tournaments.list_id, successors.list_id)
            as published_list_id,
        -- Art. 2.2 and 2.3
        case
            when tournaments.rated_by = 'round' then standing.played_on else tournaments.end_date
        end as deciding_day
    from standing
    inner join {{ ref('stg_tournaments') }} as tournaments
        on standing.tournament_id = tournaments.tournament_id
    left join published_lists on standing.game_id = published_lists.game_id
    left join published_tournaments
        on
            standing.tournament_id = published_tournaments.tournament_id
            and tournaments.rated_by = 'tournament'
    left join successors on standing.game_id = successors.game_id
)

select
    coalesce(dated.published_list_id, due_lists.list_id) as list_id,
    dated.* exclude (published_list_id, deciding_day)  -- noqa: RF02
from dated
inner join {{ ref('due_lists') }} as due_lists
    on
        dated.tournament_id = due_lists.tournament_id
        and due_lists.period_month = date_trunc('month', dated.deciding_day)
left join {{ ref('art_5_1_holds') }} as holds on dated.tournament_id = holds.tournament_id
where dated.published_list_id is not null or holds.tournament_id is null
