with latest as materialized (
    select official.*
    from {{ ref('stg_official_ratings') }} as official
    inner join {{ source('working', 'run') }} as run on official.source = run.official_source
    semi join {{ ref('stg_members') }} as members on official.rating_holder = members.member_code
    where
        official.list_id < {{ period_id() }}
        and {{ next_list('official.list_id') }} >= run.first_rated_list_id
    qualify official.list_id = max(official.list_id) over (partition by official.rating_holder)
),

ours as (
    select standings.* from {{ source('sealed', 'standings') }} as standings
    semi join latest
        on standings.list_id = latest.list_id and standings.member_code = latest.rating_holder
),

-- What later lists have already booked about that month, or about the time before it.
booked as (
    select
        bookings.*,
        max(bookings.list_id) filter (where bookings.kind in ('entry', 'struck'))
            over (partition by bookings.member_code) as relisted_in
    from {{ source('sealed', 'bookings') }} as bookings
    inner join latest on bookings.member_code = latest.rating_holder
    where bookings.corrects_list_id <= latest.list_id and bookings.list_id > latest.list_id
),

since as (
    select
        member_code,
        any_value(relisted_in) is not null as is_relisted,
        bool_or(kind = 'struck' and list_id = relisted_in) as is_struck,
        sum(hundredths) as hundredths
    from booked
    where list_id >= coalesce(relisted_in, '')
    group by member_code
)

select
    latest.rating_holder as member_code,
    latest.list_id as official_list_id,
    latest.rating as official_rating,
    latest.k as official_k,
    latest.is_inactive as is_officially_inactive,
    ours.is_inactive as was_inactive,
    case
        when since.is_struck then null
        when since.is_relisted then since.hundredths // 100
        when ours.status = 'listed' then ours.rating + coalesce(since.hundredths, 0) // 100
    end::bigint as our_rating
from latest
left join ours on latest.rating_holder = ours.member_code
left join since on latest.rating_holder = since.member_code
