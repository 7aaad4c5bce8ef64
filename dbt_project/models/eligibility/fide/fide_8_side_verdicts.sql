with players as (
    select
        ratings.*,
        events.start_date,
        events.minutes_to_move_60,
        verdicts.status = 'accepted' as is_accepted,
        events.kind != 'foreign'
        or coalesce(events.member_code = ratings.member_code, false) as is_announced_for_player
    from {{ source('period', 'ratings') }} as ratings
    inner join {{ source('period', 'tournaments') }} as events
        on ratings.tournament_id = events.tournament_id
    inner join {{ source('period', 'verdicts') }} as verdicts
        on ratings.tournament_id = verdicts.tournament_id
    where ratings.member_code is not null
),

tested as materialized (
    select
        sides.game_id,
        sides.round,
        sides.played_on,
        sides.half_points,
        players.tournament_id,
        players.member_code,
        players.start_date,
        players.own_rating,
        players.k,
        opponents.rating as opponent_rating,
        opponents.rating_source as opponent_rating_source,
        coalesce(greatest(players.rating, opponents.rating), 0) as higher_rating,
        case
            when not players.is_accepted then 'tournament_not_accepted'
            -- 5.1
            when not sides.is_played then 'forfeit'
            when not players.is_announced_for_player then 'not_announced_for_player'
            -- 6.2
            when won.game_id is not null then 'match_already_won'
            -- 1.1
            when
                players.minutes_to_move_60 < case
                    when higher_rating >= rules.master_rating then rules.master_minutes_to_move_60
                    when higher_rating >= rules.strong_rating then rules.strong_minutes_to_move_60
                end
                then 'too_fast_for_rating'
            -- 8.3.1
            when opponents.rating is null then 'opponent_unrated'
            -- Rapid and blitz, 7.3.1
            when
                players.start_date >= rules.unrated_gap_from
                and abs(players.rating - opponents.rating) >= rules.unrated_gap
                and higher_rating > rules.unrated_gap_above
                then 'gap_too_wide'
            when players.own_rating is not null then 'rated'
            else 'qualifying'
        end as verdict
    from {{ ref('game_sides') }} as sides
    inner join players on sides.participant_id = players.participant_id
    inner join {{ source('period', 'ratings') }} as opponents
        on sides.opponent_id = opponents.participant_id
    cross join {{ source('period', 'rulebook') }} as rules
    left join {{ ref('fide_6_2_games_after_a_won_match') }} as won on sides.game_id = won.game_id
),

-- 8.2.1
first_events as (
    select
        tested.member_code,
        tested.tournament_id,
        sum(tested.half_points) as half_points
    from tested
    anti join {{ ref('fide_7_1_4_pools') }} as pools on tested.member_code = pools.member_code
    where tested.verdict = 'qualifying'
    group by tested.member_code, tested.tournament_id, tested.start_date
    qualify row_number() over (
        partition by tested.member_code order by tested.start_date, tested.tournament_id
    ) = 1
),

judged as (
    select
        tested.* exclude (verdict),  -- noqa: RF02
        case
            when tested.verdict = 'qualifying' and first_events.half_points = 0
                then 'first_event_without_points'
            else tested.verdict
        end as verdict
    from tested
    left join first_events
        on
            tested.member_code = first_events.member_code
            and tested.tournament_id = first_events.tournament_id
)

select
    game_id,
    tournament_id,
    round,
    played_on,
    member_code,
    verdict,
    half_points,
    start_date,
    {% for column in ['own_rating', 'k'] -%}
        case when verdict = 'rated' then {{ column }} end as {{ column }},
    {% endfor -%}
    case when verdict in ('rated', 'qualifying') then opponent_rating end as opponent_rating,
    case when verdict in ('rated', 'qualifying') then opponent_rating_source end
        as opponent_rating_source
from judged
