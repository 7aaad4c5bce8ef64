{{ config(materialized='table') }}

with latest as (
    {{ latest_rows(source('raw', 'tournaments'), 'tournament_id') }}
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
    latest.results_file
from latest
left join {{ ref('stg_members') }} as members
    on {{ key_of('latest.member_code') }} = members.code_key
