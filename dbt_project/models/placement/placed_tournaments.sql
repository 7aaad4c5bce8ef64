with placed_reports as (
    select distinct
        list_id,
        tournament_id,
        report_id
    from {{ source('working', 'games') }}
),

placed as (
    select
        placed_reports.list_id,
        placed_reports.tournament_id,
        list(reports.report_id order by reports.report_id) as report_ids,
        arg_max(reports.software, reports.report_id) as software,
        arg_max(reports.system, reports.report_id) as system
    from placed_reports
    inner join {{ ref('stg_reports') }} as reports on placed_reports.report_id = reports.report_id
    group by all
),

standing_links as (
    select
        entrants.tournament_id,
        list(distinct entrants.link_id order by entrants.link_id) as link_ids
    from {{ ref('entrants') }} as entrants
    semi join placed_reports on entrants.report_id = placed_reports.report_id
    where entrants.is_linked_everywhere
    group by entrants.tournament_id
),

published as (
    {{ as_last_published(source('sealed', 'tournaments')) }}
)

select
    placed.list_id,
    placed.tournament_id,
    tournaments.kind,
    -- Art. 5.2 tests the software of every Swiss system, be it of teams.
    case
        when tournaments.system = 'team' and placed.system = 'swiss' then 'swiss'
        else tournaments.system
    end as system,
    coalesce(tournaments.software, placed.software) as software,
    tournaments.fide_rules,
    -- A time control that has become unreadable takes nothing back.
    coalesce(tournaments.minutes_to_move_60, published.minutes_to_move_60) as minutes_to_move_60,
    tournaments.start_date,
    tournaments.end_date,
    tournaments.announced_on,
    tournaments.director,
    tournaments.member_code,
    tournaments.placed_by as rated_by,
    -- Only FIDE's rules read these, so a change to one reopens no Swiss period.
    case when {{ under('fide') }} then tournaments.rounds end as rounds,
    case when {{ under('fide') }} then controls.first_control_moves end as first_control_moves,
    case when {{ under('fide') }} then rulings.waiver_id end as waiver_id,
    rulings.ruling,
    list_filter(
        coalesce(rulings.link_ids, [])
        || coalesce(standing_links.link_ids, [])
        || coalesce(rulings.estimate_ids, [])
        || [rulings.ruling_id, case when {{ under('fide') }} then rulings.waiver_id end],
        lambda id: id is not null
    ) as decision_ids,
    placed.report_ids,
    -- Art. 7.2: a correction is billed at the original rate.
    case
        when published.member_code = tournaments.member_code then published.is_licensed
        else tournaments.is_licensed
    end as is_licensed
from placed
inner join {{ ref('stg_tournaments') }} as tournaments
    on placed.tournament_id = tournaments.tournament_id
left join {{ ref('stg_rulings') }} as rulings on placed.tournament_id = rulings.tournament_id
left join standing_links on placed.tournament_id = standing_links.tournament_id
left join {{ source('working', 'time_controls') }} as controls
    on tournaments.time_control = controls.time_control
left join published
    on placed.list_id = published.period_id and placed.tournament_id = published.tournament_id
