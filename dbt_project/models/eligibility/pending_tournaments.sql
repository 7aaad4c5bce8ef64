with tournaments as (
    select * from {{ ref('stg_tournaments') }}
),

reports as (
    select
        reports.tournament_id,
        bool_or(reports.is_refused) as has_refused_report,
        arg_max(verdicts.waits_because, reports.report_id) filter (where not verdicts.is_outdated)
            as waits_because
    from {{ ref('stg_reports') }} as reports
    left join {{ source('working', 'report_verdicts') }} as verdicts
        on reports.report_id = verdicts.report_id
    group by reports.tournament_id
),

placed as (
    select distinct tournament_id from {{ source('working', 'tournaments') }}
),

everything as (
    select tournament_id from tournaments
    union
    select tournament_id from {{ ref('holds') }}
),

tested as (
    select
        everything.tournament_id,
        coalesce(holds.reason, reports.waits_because) as held_because,
        reports.has_refused_report,
        placed.tournament_id is not null as is_placed,
        tournaments.placed_by = 'round' as is_by_round,
        due_lists.list_id as due_list_id,
        due_lists.announced_list_id
    from everything
    left join tournaments on everything.tournament_id = tournaments.tournament_id
    left join {{ ref('holds') }} as holds on everything.tournament_id = holds.tournament_id
    left join reports on everything.tournament_id = reports.tournament_id
    left join placed on everything.tournament_id = placed.tournament_id
    left join {{ ref('due_lists') }} as due_lists
        on
            everything.tournament_id = due_lists.tournament_id
            and due_lists.period_month = date_trunc('month', tournaments.end_date)
)

select
    tournament_id,
    -- Art. 5.3: with no results it is awaited, even if excluded.
    case when held_because is not null then 'held' else 'awaiting_results' end as status,
    coalesce(held_because, case when has_refused_report then 'results_refused' end) as reason,
    due_list_id,
    announced_list_id
from tested
where not is_placed or is_by_round and held_because is not null
