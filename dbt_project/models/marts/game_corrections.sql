{% set facts = ['verdict', 'half_points', 'opponent_rating', 'hundredths'] %}

with reruns as materialized (
    select * from {{ ref('reruns') }}
),

-- Each run of those periods, as the later one and as the earlier one of a pair.
runs as (
    select
        period_id,
        list_id,
        unnest([list_id, previous_list_id]) as sealed_in,
        unnest([true, false]) as is_after
    from reruns
),

sides as (
    select
        runs.list_id,
        runs.period_id,
        sides.game_id,
        sides.member_code,
        any_value(sides.tournament_id) as tournament_id,
        any_value(sides.round) as round,
        {% for fact in facts -%}
            any_value(sides.{{ fact }}) filter (where not runs.is_after) as {{ fact }}_before,
            any_value(sides.{{ fact }}) filter (where runs.is_after) as {{ fact }}_after,
        {% endfor -%}
        max(runs.sealed_in) as last_sealed_in
    from {{ source('sealed', 'sides') }} as sides
    inner join runs on sides.period_id = runs.period_id and sides.list_id = runs.sealed_in
    group by all
),

changed as materialized (
    select * from sides
    where
        false
        {% for fact in facts -%}
            or {{ fact }}_before is distinct from {{ fact }}_after
        {% endfor %}
),

games as (
    select
        changed.list_id,
        changed.game_id,
        changed.member_code,
        count(*) = 1 or min(games.result || games.is_to_be_rated)
        != max(games.result || games.is_to_be_rated) as has_other_result
    from changed
    inner join runs on changed.period_id = runs.period_id and changed.list_id = runs.list_id
    inner join {{ source('sealed', 'games') }} as games
        on
            changed.game_id = games.game_id
            and runs.period_id = games.period_id
            and runs.sealed_in = games.list_id
    group by all
),

opponents as (
    select
        changed.list_id,
        changed.game_id,
        changed.member_code,
        any_value(entrants.entrant_id) as entrant_id,
        any_value(entrants.member_code) as opponent_code
    from changed
    inner join {{ source('sealed', 'games') }} as played
        on
            changed.game_id = played.game_id
            and changed.period_id = played.period_id
            and changed.last_sealed_in = played.list_id
    inner join {{ source('sealed', 'entrants') }} as entrants
        on
            played.period_id = entrants.period_id
            and played.list_id = entrants.list_id
            and played.tournament_id = entrants.tournament_id
            and entrants.entrant_id in (played.white_entrant_id, played.black_entrant_id)
    where entrants.member_code is distinct from changed.member_code
    group by all
),

explained as (
    select
        changed.*,
        opponents.entrant_id,
        opponents.opponent_code,
        causes.* exclude (period_id, list_id, tournament_id),  -- noqa: RF02
        list_filter(causes.decisions, lambda one: one['is_ruling'])[1].id as ruling_id,
        list_filter(
            causes.decisions,
            lambda one: one['member_code'] in (changed.member_code, opponents.opponent_code)
        )[1].id as own_decision_id,
        (changed.verdict_before = 'tournament_not_accepted')
        != (changed.verdict_after = 'tournament_not_accepted') as has_other_verdict,
        case
            when games.has_other_result then 'results'
            when has_other_verdict and ruling_id is not null then 'ruling'
            when has_other_verdict and causes.announcement_file is not null then 'announcement'
            when own_decision_id is not null then 'player'
            when len(causes.decisions) > 0 then 'decision'
            when causes.results_file is not null then 'results'
            when causes.announcement_file is not null then 'announcement'
        end as cause
    from changed
    {% for joined in ['games', 'opponents'] -%}
        left join {{ joined }}
            on
                changed.list_id = {{ joined }}.list_id
                and changed.game_id = {{ joined }}.game_id
                and changed.member_code = {{ joined }}.member_code
    {% endfor -%}
    left join {{ ref('rerun_tournaments') }} as causes
        on
            changed.period_id = causes.period_id
            and changed.list_id = causes.list_id
            and changed.tournament_id = causes.tournament_id
)

select
    explained.list_id,
    explained.member_code,
    explained.period_id as corrects_list_id,
    explained.tournament_id,
    explained.round,
    explained.game_id,
    explained.opponent_code,
    coalesce(nullif(concat_ws(', ', players.last_name, players.first_name), ''), guests.name)
        as opponent_name,
    {% for moment in ['before', 'after'] -%}
        explained.verdict_{{ moment }},
        (explained.half_points_{{ moment }} * 0.5)::decimal(2, 1) as score_{{ moment }},
        explained.opponent_rating_{{ moment }},
        {{ points('explained.hundredths_' ~ moment) }} as points_{{ moment }},
    {% endfor -%}
    case explained.cause
        when 'results' then explained.results_decision_id
        when 'ruling' then explained.ruling_id
        when 'player' then explained.own_decision_id
        when 'decision' then explained.decisions[1].id
    end as decision_id,
    case explained.cause
        when 'results' then explained.results_file
        when 'announcement' then explained.announcement_file
    end as file
from explained
left join {{ ref('players') }} as players on explained.opponent_code = players.member_code
left join {{ ref('named_guests') }} as guests
    on explained.entrant_id = guests.entrant_id and explained.opponent_code is null
