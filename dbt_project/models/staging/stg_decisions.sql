{{ config(materialized='table') }}

with latest as (
    {{ latest_rows(source('raw', 'decisions'), 'decision_id') }}
),

members as (
    select * from {{ ref('stg_members') }}
),

revocations as (
    select
        {{ key_of('value') }} as revoked_key,
        arg_min(decision_id, (decided_on, decision_id)) as revoked_by
    from latest
    where action = 'revoke'
    group by all
)

select
    latest.decision_id,
    latest.decided_on,
    latest.action,
    coalesce(members.member_code, latest.member_code) as member_code,
    coalesce(tournaments.tournament_id, latest.tournament_id) as tournament_id,
    case
        when latest.action = 'merge' then coalesce(kept.member_code, latest.value)
        else latest.value
    end as value,
    latest.reason,
    revocations.revoked_by,
    files.load_id as first_load_id,
    row_number() over (order by latest.decided_on, latest.first_file_id, latest.decision_id)
        as precedence
from latest
inner join {{ source('raw', 'files') }} as files on latest.first_file_id = files.file_id
left join members on {{ key_of('latest.member_code') }} = members.code_key
left join members as kept on {{ key_of('latest.value') }} = kept.code_key
left join {{ ref('stg_tournaments') }} as tournaments
    on {{ key_of('latest.tournament_id') }} = tournaments.tournament_key
left join revocations on latest.row_key = revocations.revoked_key
