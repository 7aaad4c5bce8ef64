with current_games as materialized (
    select * from {{ ref('current_games') }}
),

entrants as (
    select * from {{ ref('entrants') }}
),

leagues as (
    select tournament_id from {{ source('sealed', 'tournaments') }}
    where rated_by = 'round'
    union
    select tournament_id from {{ ref('stg_tournaments') }}
    where placed_by = 'round'
),

-- Games once published keep their list, even after a time away. Only a league has several.
published as (
    select games.* from {{ source('sealed', 'games') }} as games
    semi join leagues on games.tournament_id = leagues.tournament_id
    where games.list_id <= {{ published_through() }} and {{ is_new('hash(games.tournament_id)') }}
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
    anti join current_games on published.game_id = current_games.game_id
    inner join entrants as white on published.white_entrant_id = white.entrant_id
    inner join entrants as black on published.black_entrant_id = black.entrant_id
),

-- A game sent again with another player has another id, but it is a correction and no arrival.
successors as (
    select
        current_games.game_id,
        min(vanished.period_id) as list_id
    from current_games
    inner join vanished
        on
            current_games.tournament_id = vanished.tournament_id
            and current_games.round = vanished.round
    inner join entrants as white on current_games.white_entrant_id = white.entrant_id
    inner join entrants as black on current_games.black_entrant_id = black.entrant_id
    where
        list_has_any(vanished.people, [white.person_key, black.person_key])
        or current_games.match is not distinct from vanished.match
        and current_games.played_on = vanished.played_on
    group by current_games.game_id
),

dated as (
    select
        current_games.*,
        coalesce(published_lists.list_id, published_tournaments.list_id, successors.list_id)
            as published_list_id,
        -- Art. 2.2 and 2.3
        case
            when tournaments.placed_by = 'round' then current_games.played_on
            else tournaments.end_date
        end as deciding_day
    from current_games
    inner join {{ ref('stg_tournaments') }} as tournaments
        on current_games.tournament_id = tournaments.tournament_id
    left join published_lists on current_games.game_id = published_lists.game_id
    left join published_tournaments
        on
            current_games.tournament_id = published_tournaments.tournament_id
            and tournaments.placed_by = 'tournament'
    left join successors on current_games.game_id = successors.game_id
)

select
    coalesce(dated.published_list_id, due_lists.list_id) as list_id,
    dated.game_id,
    dated.tournament_id,
    dated.report_id,
    dated.round,
    dated.match,
    dated.played_on,
    dated.is_dated_outside,
    dated.white_entrant_id,
    dated.black_entrant_id,
    dated.result,
    dated.is_to_be_rated
from dated
inner join {{ ref('due_lists') }} as due_lists
    on
        dated.tournament_id = due_lists.tournament_id
        and due_lists.period_month = date_trunc('month', dated.deciding_day)
left join {{ ref('holds') }} as holds on dated.tournament_id = holds.tournament_id
where dated.published_list_id is not null or holds.tournament_id is null
