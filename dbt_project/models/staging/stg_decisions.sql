{{ config(materialized='stored') }}

with latest as (
    {{ latest_rows(source('raw', 'decisions'), 'decision_id') }}
),

members as (
    select * from {{ ref('stg_members') }}
),

taken as (
    select
        decision_id,
        bool_or(lapsed_because is null) as took_effect
    from {{ source('sealed', 'decisions') }}
    where list_id <= {{ published_through() }} and {{ since_format(2) }}
    group by decision_id
),

-- A withdrawal that leaves a decision with no row revokes it, as of any date.
undoings as (
    select
        {{ key_of('value') }} as revoked_key,
        decision_id,
        decided_on
    from latest
    where action = 'revoke' and withdrawn_by is null
    union all
    select
        row_key as revoked_key,
        withdrawn_by as decision_id,
        date '0001-01-01' as decided_on
    from latest
    where withdrawn_by is not null
),

-- A decision is booked back once, and a revocation that lapsed can be filed again.
revocations as (
    select
        undoings.revoked_key,
        undoings.decision_id as revoked_by,
        undoings.decided_on as revoked_on
    from undoings
    left join taken on undoings.decision_id = taken.decision_id
    qualify row_number() over (
        partition by undoings.revoked_key
        order by
            case taken.took_effect when true then 1 when false then 3 else 2 end,
            undoings.decided_on,
            undoings.decision_id
    ) = 1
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
    revocations.revoked_on,
    latest.withdrawn_by,
    -- Who is who, and what the files say, is the same in every series.
    case
        when latest.action in ('introduce', 'reinstate', 'deduct', 'adjust', 'remove')
            then coalesce(latest.series, run.first_series) != run.series
        when latest.action in ('estimate', 'fine') then run.regulation != 'fse'
        when latest.action in ('accept', 'move', 'waive')
            then coalesce(latest.series != run.series, run.first_regulation != run.regulation)
        else latest.action = 'exclude' and (latest.series != run.series) is true
    end as is_for_other_series,
    files.load_id as first_load_id,
    row_number() over (order by latest.decided_on, latest.first_file_id, latest.decision_id)
        as precedence
from latest
cross join {{ source('working', 'run') }} as run
inner join {{ source('raw', 'files') }} as files on latest.first_file_id = files.file_id
left join members on {{ key_of('latest.member_code') }} = members.code_key
left join members as kept on {{ key_of('latest.value') }} = kept.code_key
left join {{ ref('stg_tournaments') }} as tournaments
    on {{ key_of('latest.tournament_id') }} = tournaments.tournament_key
left join revocations on latest.row_key = revocations.revoked_key
