with games as not materialized (
    select
        games.* exclude (row_id, report_id, white_entrant_id, black_entrant_id),  -- noqa: RF02
        {% for id in ['row_id', 'white_entrant_id', 'black_entrant_id'] -%}
            games.{{ id }} + reports.id_offset as {{ id }},
        {% endfor -%}
        reports.report_id,
        reports.tournament_id,
        tournaments.start_date,
        tournaments.end_date
    from {{ source('raw', 'games') }} as games
    inner join {{ ref('stg_reports') }} as reports on games.report_id = reports.raw_report_id
    inner join {{ ref('stg_tournaments') }} as tournaments
        on reports.tournament_id = tournaments.tournament_id
),

date_readings as (
    select
        report_id,
        generate_subscripts(date_readings, 1) as reading,
        unnest(date_readings) between start_date and end_date as is_inside
    from games
    where date_readings is not null
),

-- The announced dates settle a file's ambiguous ones.
best_readings as (
    select
        report_id,
        reading
    from date_readings
    group by report_id, reading
    qualify
        row_number() over (partition by report_id order by count_if(is_inside) desc, reading) = 1
),

dated as (
    select
        games.*,
        coalesce(games.date_readings[best_readings.reading], games.played_on) as written_date,
        coalesce(written_date not between games.start_date and games.end_date, false)
            as is_dated_outside
    from games
    left join best_readings on games.report_id = best_readings.report_id
)

select
    row_id,
    report_id,
    tournament_id,
    round,
    match,
    coalesce(case when not is_dated_outside then written_date end, end_date) as played_on,
    is_dated_outside,
    white_entrant_id,
    black_entrant_id,
    result,
    is_to_be_rated
from dated
