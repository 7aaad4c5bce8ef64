{{ config(materialized='table') }}

with latest as (
    {{ latest_rows(source('raw', 'opening'), 'member_code') }}
),

-- Until a list is published, a later file may name another opening list.
last_named as (
    select arg_max(list_id, file_id) as list_id from latest
)

select
    latest.list_id,
    latest.file_id,
    latest.line,
    coalesce(members.member_code, latest.member_code) as member_code,
    members.member_code is not null as is_registered,
    coalesce(latest.status, 'listed') as status,
    latest.rating,
    latest.peak,
    latest.games,
    latest.listed_since,
    latest.last_game,
    latest.qualifying_games,
    latest.qualifying_score,
    latest.qualifying_opponent_sum
from latest
inner join last_named on latest.list_id = last_named.list_id
left join {{ ref('stg_members') }} as members on latest.row_key = members.code_key
