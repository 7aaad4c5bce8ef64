{{ config(materialized='stored') }}

with latest as (
    {{ latest_rows(source('raw', 'tournaments'), 'tournament_id') }}
),

-- Withdrawn ones count too, so that a number never changes.
numbers as (
    select
        file_id,
        line,
        row_number() over (order by file_id, line) as announcement_number
    from {{ source('raw', 'tournaments') }}
)

select
    latest.tournament_id,
    latest.row_key as tournament_key,
    latest.name,
    coalesce(latest.kind, 'open') as kind,
    coalesce(latest.system, 'swiss') as system,
    latest.software,
    coalesce(latest.fide_rules, true) as fide_rules,
    latest.time_control,
    latest.minutes_to_move_60,
    latest.start_date,
    latest.end_date,
    latest.announced_on,
    latest.reported_on,
    latest.director,
    coalesce(members.member_code, latest.member_code) as member_code,
    coalesce(members.is_licensed, false) as is_licensed,
    coalesce(latest.rated_by, 'tournament') as rated_by,
    case
        when latest.rated_by = 'round' or {{ is_rated_in_parts('latest', 'rules') }} then 'round'
        else 'tournament'
    end as placed_by,
    {{ list_day('latest', 'rules') }} as list_day,
    {{ results_due('latest', 'rules') }} as results_due_on,
    latest.results_file,
    latest.rounds,
    latest.arbiter,
    latest.city,
    latest.withdrawn_by,
    numbers.announcement_number
from latest
inner join numbers on latest.first_file_id = numbers.file_id and latest.first_line = numbers.line
asof left join {{ source('working', 'rulebooks') }} as rules on latest.end_date >= rules.valid_from
left join {{ ref('stg_members') }} as members
    on {{ key_of('latest.member_code') }} = members.code_key
