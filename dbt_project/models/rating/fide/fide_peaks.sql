-- A rating that FIDE's list or a correction has put right leaves no peak behind.
with bookings as not materialized (
    select * from {{ source('sealed', 'bookings') }}
),

doubted as materialized (
    select
        member_code,
        coalesce(max(list_id) filter (where kind = 'struck'), '') as left_in
    from bookings
    where kind in ('official', 'correction', 'struck')
    group by member_code
    having bool_or(kind != 'struck' and list_id = {{ period_id() }})
),

ratings as (
    select
        standings.member_code,
        standings.rating + coalesce(sum(later.hundredths), 0) // 100 as rating,
        -- Only the opening list can know of a higher rating before it.
        max(standings.peak) filter (
            where standings.opening_status is null and standings.peak > standings.rating
        ) as earlier_peak
    from {{ source('sealed', 'standings') }} as standings
    inner join doubted
        on standings.member_code = doubted.member_code and standings.list_id >= doubted.left_in
    left join bookings as later
        on
            standings.member_code = later.member_code
            and later.kind in ('official', 'correction')
            and standings.list_id >= later.corrects_list_id
            and standings.list_id < later.list_id
    where standings.status = 'listed'
    group by standings.member_code, standings.list_id, standings.rating
    union all
    select
        bookings.member_code,
        bookings.hundredths // 100 as rating,
        null as earlier_peak
    from bookings
    inner join doubted
        on bookings.member_code = doubted.member_code and bookings.list_id >= doubted.left_in
    where bookings.kind = 'entry' and bookings.article = 'FIDE'
)

select
    member_code,
    max(greatest(rating, earlier_peak))::bigint as true_peak
from ratings
group by member_code
