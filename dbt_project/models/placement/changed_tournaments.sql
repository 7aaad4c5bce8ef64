{% set announcement = [
    'kind', 'system', 'software', 'fide_rules', 'minutes_to_move_60', 'start_date', 'end_date',
    'announced_on', 'director', 'member_code', 'rated_by', 'decision_ids', 'rounds',
    'first_control_moves',
] %}

with published_tournaments as (
    {{ as_last_published(source('sealed', 'tournaments')) }}
),

published_games as not materialized (
    {{ as_last_published(source('sealed', 'games')) }}
),

published_periods as (
    {{ as_last_published(source('sealed', 'periods')) }} and not is_opening
),

-- Each game once as published and once as known now: the two cancel out if nothing has changed.
games as not materialized (
    select
        period_id,
        tournament_id,
        game_id,
        played_on,
        result,
        is_to_be_rated,
        white_entrant_id,
        black_entrant_id
    from published_games
    union all
    select
        list_id as period_id,
        tournament_id,
        game_id,
        played_on,
        result,
        is_to_be_rated,
        white_entrant_id,
        black_entrant_id
    from {{ source('working', 'games') }}
    where list_id in (select published_periods.period_id from published_periods)
),

sent_again as (
    select tournament_id from games
    group by tournament_id
    having bit_xor(hash(game_id, played_on, white_entrant_id, black_entrant_id)) != 0
),

changed_results as (
    select
        games.period_id,
        games.tournament_id
    from games
    semi join sent_again on games.tournament_id = sent_again.tournament_id
    left join {{ ref('entrants') }} as white on games.white_entrant_id = white.entrant_id
    left join {{ ref('entrants') }} as black on games.black_entrant_id = black.entrant_id
    group by all
    having bit_xor(hash(concat_ws(
        '|', games.game_id, games.played_on, games.result, games.is_to_be_rated, white.as_written,
        black.as_written
    ))) != 0
),

changed_announcements as (
    select
        published.period_id,
        published.tournament_id,
        -- The decision that has come or, if one has gone, its revocation.
        list_filter(present.decision_ids, lambda id: id not in published.decision_ids)[-1]
            as new_decision_id,
        list_filter(published.decision_ids, lambda id: id not in present.decision_ids)[-1]
            as old_decision_id
    from published_tournaments as published
    inner join {{ source('working', 'tournaments') }} as present
        on published.period_id = present.list_id and published.tournament_id = present.tournament_id
    where
        false
        {% for column in announcement -%}
            or published.{{ column }} is distinct from present.{{ column }}
        {% endfor %}
),

-- A confirmation is the cause if it has come since the period was last run.
confirmations as (
    select
        periods.period_id,
        decisions.tournament_id,
        decisions.decision_id
    from {{ ref('stg_decisions') }} as decisions
    inner join published_periods as periods on decisions.first_load_id > periods.loaded_through
    where decisions.action = 'confirm' and decisions.revoked_by is null
),

-- So is a withdrawal of the results that the period was last run with.
withdrawals as (
    select
        published.period_id,
        published.tournament_id,
        withdrawn.decision_id
    from {{ ref('stg_withdrawn_reports') }} as withdrawn
    inner join published_tournaments as published
        on withdrawn.tournament_id = published.tournament_id
    where withdrawn.report_id in published.report_ids
),

causes as (
    select * from confirmations
    union all
    select * from withdrawals
),

changes as (
    select
        changed.period_id,
        changed.tournament_id,
        causes.decision_id
    from changed_results as changed
    left join causes
        on changed.period_id = causes.period_id and changed.tournament_id = causes.tournament_id
    union all
    select
        changed.period_id,
        changed.tournament_id,
        coalesce(decisions.revoked_by, changed.new_decision_id) as decision_id
    from changed_announcements as changed
    left join {{ ref('stg_decisions') }} as decisions
        on changed.old_decision_id = decisions.decision_id
)

select
    period_id,
    tournament_id,
    max(decision_id) as decision_id
from changes
group by all
