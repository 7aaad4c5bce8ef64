with sealed as (
    {{ as_last_sealed(source('sealed', 'tournaments')) }}
),

outcomes as (
    select
        period_id as list_id,
        tournament_id,
        status,
        reason,
        failed_tests,
        participants,
        rated_participants,
        games,
        counted_games
    from sealed
    union all by name
    select
        placed.list_id,
        placed.tournament_id,
        'rejected' as status,
        'before_opening' as reason
    from {{ source('working', 'tournaments') }} as placed
    inner join {{ source('working', 'run') }} as run on placed.list_id < run.first_rated_list_id
    union all by name
    select
        tournament_id,
        status,
        reason
    from {{ source('working', 'pending') }}
    -- A series that has ended awaits nothing more.
    where (
        due_list_id > (select run.last_list_id from {{ source('working', 'run') }} as run)
    ) is not true
),

reports as (
    select
        reports.tournament_id,
        min(reports.loaded_on) filter (where not reports.is_refused) as loaded_on,
        count_if(reports.is_refused) as refused_reports,
        count_if(verdicts.is_correction) as corrected_reports
    from {{ ref('stg_reports') }} as reports
    left join {{ source('working', 'report_verdicts') }} as verdicts
        on reports.report_id = verdicts.report_id
    group by reports.tournament_id
)

select
    outcomes.list_id,
    outcomes.tournament_id,
    announced.name,
    announced.kind,
    announced.start_date,
    announced.end_date,
    announced.minutes_to_move_60,
    outcomes.status,
    outcomes.reason,
    coalesce(rulings.ruling, case when rulings.waiver_id is not null then 'waive' end) as ruling,
    outcomes.failed_tests,
    outcomes.participants,
    outcomes.rated_participants,
    outcomes.games,
    outcomes.counted_games,
    announced.director,
    announced.member_code,
    coalesce(announced.reported_on, reports.loaded_on) as reported_on,
    coalesce(coalesce(announced.reported_on, reports.loaded_on) > announced.results_due_on, false)
        as is_reported_late,
    coalesce(reports.refused_reports, 0)::integer as refused_reports,
    coalesce(reports.corrected_reports, 0)::integer as corrected_reports
from outcomes
left join {{ ref('stg_tournaments') }} as announced
    on outcomes.tournament_id = announced.tournament_id
left join {{ ref('stg_rulings') }} as rulings on outcomes.tournament_id = rulings.tournament_id
left join reports on outcomes.tournament_id = reports.tournament_id
