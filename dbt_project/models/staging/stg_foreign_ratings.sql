{{ config(materialized='stored') }}

with ratings as not materialized (
    select
        ratings.member_code,
        ratings.fide_id,
        ratings.source,
        ratings.rating,
        -- A FIDE list that names no month is the current one.
        coalesce(ratings.valid_from, date_trunc('month', files.loaded_on)::date) as valid_from,
        ratings.file_id,
        ratings.line
    from {{ source('raw', 'foreign_ratings') }} as ratings
    inner join {{ ref('stg_files') }} as files on ratings.file_id = files.file_id
    anti join {{ ref('stg_withdrawn_files') }} as withdrawn on files.sha256 = withdrawn.sha256
    anti join {{ ref('stg_withdrawn_rows') }} as withdrawn_rows
        on ratings.file_id = withdrawn_rows.file_id and ratings.line = withdrawn_rows.line
    where ratings.source not in ('FIDE_RAPID', 'FIDE_BLITZ')
),

members as (
    select * from {{ ref('stg_members') }}
),

by_code as (
    select
        members.member_code as rating_holder,
        ratings.*
    from ratings
    inner join members on {{ key_of('ratings.member_code') }} = members.code_key
),

-- FIDE's list holds the whole world; only those who have played here are kept.
by_fide_id as (
    select
        coalesce(members.member_code, 'FIDE ' || ratings.fide_id) as rating_holder,
        ratings.*
    from ratings
    left join members on ratings.fide_id = members.fide_id
    where
        members.member_code is not null
        or ratings.fide_id in (
            select entrants.fide_id from {{ source('raw', 'entrants') }} as entrants
        )
),

latest as (
    select * from (
        select * from by_code
        union all
        select * from by_fide_id
    ) as held
    qualify row_number() over (
        partition by rating_holder, source, valid_from order by file_id desc, line desc
    ) = 1
)

select
    rating_holder,
    source,
    rating,
    valid_from,
    file_id,
    lead(valid_from, 1, date '9999-12-31') over (
        partition by rating_holder, source order by valid_from
    ) as valid_until
from latest
-- A list that shows a player as unrated only ends the rating before.
qualify rating is not null
