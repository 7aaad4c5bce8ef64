-- What is dated far ahead waits for a list that is years away, and would be missed until then.
with reported as (
    select distinct tournament_id from {{ ref('stg_reports') }}
    where games > 0
),

dates as (
    select
        tournaments.tournament_id,
        'Tournament ' || tournaments.tournament_id as what,
        'end_date' as field,
        tournaments.end_date as day,
        -- A season's first results come long before its end, and an announcement longer still.
        case
            when reported.tournament_id is null then 36
            when tournaments.rated_by = 'round' then 18
        end as months_ahead
    from {{ ref('stg_tournaments') }} as tournaments
    left join reported on tournaments.tournament_id = reported.tournament_id
    union all by name
    select
        'Decision ' || decision_id as what,
        'decided_on' as field,
        decided_on as day
    from {{ ref('stg_decisions') }}
    where
        revoked_by is null
        and action in ('introduce', 'reinstate', 'deduct', 'adjust', 'merge', 'revoke')
    union all by name
    select
        member_code,
        'Member ' || member_code as what,
        'member_from' as field,
        member_from as day,
        18 as months_ahead
    from {{ ref('stg_members') }}
    union all by name
    select distinct
        'A rating in ' || files.path as what,
        'valid_from' as field,
        ratings.valid_from as day
    from {{ ref('stg_foreign_ratings') }} as ratings
    inner join {{ ref('stg_files') }} as files on ratings.file_id = files.file_id
)

select
    'dated_ahead' as kind,
    dates.member_code,
    dates.tournament_id,
    dates.what || dates.day as subject,
    format(
        '{} has the {} {}, and counts for no list before that. If it is mistyped, correct it.',
        dates.what, dates.field, dates.day
    ) as message
from dates
inner join {{ source('working', 'run') }} as run
    on dates.day > run.today + to_months(coalesce(dates.months_ahead, 6))
where {{ since_format(2) }}
