with tournaments as (
    select * from {{ ref('stg_tournaments') }}
),

reported as (
    select
        reports.tournament_id,
        bool_or(verdicts.waits_because = 'conflicting_results' and not verdicts.is_outdated)
            as has_conflict,
        arg_max_null(reports.minutes_to_move_60, reports.report_id)
        filter (where verdicts.waits_because is null) as minutes_to_move_60
    from {{ ref('stg_reports') }} as reports
    left join {{ source('working', 'report_verdicts') }} as verdicts
        on reports.report_id = verdicts.report_id
    where reports.games > 0
    group by reports.tournament_id
),

tested as (
    select
        reported.tournament_id,
        case
            -- Art. 5.1
            when tournaments.tournament_id is null then 'not_announced'
            -- In a league, a conflict holds only the rounds in question.
            when reported.has_conflict and tournaments.rated_by = 'tournament'
                then 'conflicting_results'
            -- Art. 5.2. An accept or exclude decision needs no time control.
            when tournaments.minutes_to_move_60 is null and rulings.ruling is null
                then 'time_control_unreadable'
            -- Art. 5.2. One of the two clocks fits the series and the other does not.
            when
                {{ fits_series('tournaments.minutes_to_move_60', 'rules') }}
                != {{ fits_series('reported.minutes_to_move_60', 'rules') }}
                and rulings.ruling is null and rulings.is_confirmed is not true
                then 'time_control_differs'
        end as reason
    from reported
    left join tournaments on reported.tournament_id = tournaments.tournament_id
    left join {{ ref('stg_rulings') }} as rulings on reported.tournament_id = rulings.tournament_id
    asof left join {{ source('working', 'rulebooks') }} as rules
        on tournaments.end_date >= rules.valid_from
)

select * from tested
where reason is not null
