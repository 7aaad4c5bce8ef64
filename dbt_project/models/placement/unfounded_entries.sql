{{ config(materialized='stored') }}

-- Art. 3.4: the members who are on the list by a foreign rating.
with listings as (
    select
        *,
        arg_max(kind, list_id) filter (where article = '1.2') over (partition by member_code)
        = 'reinstatement' as is_merge_revoked
    from {{ source('sealed', 'bookings') }}
    where
        kind in ('entry', 'reinstatement', 'struck', 'merged')
        and list_id <= {{ published_through() }}
        and {{ since_format(2) }}
),

last_listings as (
    select * from listings
    where (article = '1.2' and is_merge_revoked) is not true
    qualify row_number() over (partition by member_code order by list_id desc, hundredths desc) = 1
),

entries as (
    select
        last_listings.member_code,
        last_listings.list_id,
        last_listings.hundredths // 100 as rating,
        periods.loaded_through,
        (periods.rules ->> 'min_first_rating')::integer as min_first_rating
    from last_listings
    inner join {{ source('sealed', 'periods') }} as periods
        on last_listings.list_id = periods.list_id and periods.list_id = periods.period_id
    where last_listings.kind = 'entry' and last_listings.article = '3.4'
),

unfounded as materialized (
    select
        entries.*,
        members.code_key,
        members.fide_id
    from entries
    inner join {{ ref('stg_members') }} as members on entries.member_code = members.member_code
    anti join {{ ref('stg_foreign_ratings') }} as ratings
        on
            entries.member_code = ratings.rating_holder
            and entries.rating = greatest(ratings.rating, entries.min_first_rating)
            and ratings.valid_from <= {{ period_start('entries.list_id') }}
),

withdrawals as (
    select * from {{ ref('stg_withdrawals') }}
    where revocation_key is null
),

-- Each withdrawal of the entry itself, or of a rating of the member's.
targets as (
    select
        decision_id,
        target_key as person_key
    from withdrawals
    where table_name = 'entry'
    union all
    select
        decision_id,
        split_part(row_key, '/', 1) as person_key
    from {{ ref('stg_withdrawn_rows') }}
    where table_name = 'foreign_ratings'
    union all
    select
        withdrawn.decision_id,
        ratings.fide_id::varchar as person_key
    from {{ source('raw', 'foreign_ratings') }} as ratings
    semi join unfounded on ratings.fide_id = unfounded.fide_id
    inner join {{ ref('stg_files') }} as files on ratings.file_id = files.file_id
    inner join {{ ref('stg_withdrawn_files') }} as withdrawn on files.sha256 = withdrawn.sha256
),

dated_targets as (
    select
        targets.*,
        withdrawals.load_id
    from targets
    inner join withdrawals on targets.decision_id = withdrawals.decision_id
)

select
    unfounded.member_code,
    unfounded.list_id,
    unfounded.rating,
    arg_max(dated_targets.decision_id, (dated_targets.load_id, dated_targets.decision_id))
        as withdrawn_by
from unfounded
left join dated_targets
    on
        dated_targets.person_key in (unfounded.code_key, unfounded.fide_id::varchar)
        and unfounded.loaded_through < dated_targets.load_id
group by all
