-- Placing such a report's games again would give the rows that the last run left in working.games.
with published as (
    select
        tournament_id,
        min(period_id) as list_id
    from {{ source('sealed', 'tournaments') }}
    where list_id <= {{ published_through() }}
    group by tournament_id
    having bool_and(rated_by = 'tournament') and min(period_id) = max(period_id)
),

sole_reports as (
    select
        reports.tournament_id,
        min(reports.report_id) as report_id
    from {{ source('working', 'report_verdicts') }} as verdicts
    inner join {{ ref('stg_reports') }} as reports on verdicts.report_id = reports.report_id
    group by reports.tournament_id
    having count(*) = 1 and count(verdicts.waits_because) = 0
)

select sole_reports.report_id
from {{ source('working', 'tournaments') }} as placed
inner join published
    on placed.tournament_id = published.tournament_id and placed.list_id = published.list_id
inner join sole_reports on placed.tournament_id = sole_reports.tournament_id
inner join {{ ref('stg_tournaments') }} as announced
    on placed.tournament_id = announced.tournament_id
where
    placed.report_ids = [sole_reports.report_id]
    and placed.start_date = announced.start_date
    and placed.end_date = announced.end_date
    and placed.rated_by = 'tournament'
    and announced.placed_by = 'tournament'
