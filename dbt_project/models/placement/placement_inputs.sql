with people as (
    select
        report_id,
        {{ stamp_of('entrant_id, person_key') }} as facts
    from {{ ref('entrants') }}
    group by report_id
),

replaced as (
    select
        games.report_id + replaced.row_id - games.row_id as report_id,
        {{ stamp_of('replaced.row_id') }} as facts
    from {{ source('raw', 'games') }} as games
    -- Above these bits, a copy for another traveller has its offset.
    inner join {{ source('working', 'replaced_games') }} as replaced
        on games.row_id = replaced.row_id & 4294967295
    group by all
),

results as (
    select
        reports.tournament_id,
        {{ stamp_of('reports.report_id, people.facts, replaced.facts') }} as facts
    from {{ ref('stg_reports') }} as reports
    semi join {{ source('working', 'report_verdicts') }} as verdicts
        on reports.report_id = verdicts.report_id and verdicts.waits_because is null
    left join people on reports.report_id = people.report_id
    left join replaced on reports.report_id = replaced.report_id
    group by reports.tournament_id
)

select
    hash(tournaments.tournament_id) as unit,
    hash(
        results.facts, tournaments.start_date, tournaments.end_date, tournaments.placed_by,
        holds.reason
    ) as stamp
from {{ ref('stg_tournaments') }} as tournaments
inner join results on tournaments.tournament_id = results.tournament_id
left join {{ ref('holds') }} as holds on tournaments.tournament_id = holds.tournament_id
