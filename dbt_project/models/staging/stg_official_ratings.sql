{{ config(materialized='stored', tags=['fide']) }}

-- Rapid and blitz also read standard ratings (7.2.1 of their chapter).
with sources as (
    select unnest(list_distinct(['FIDE', official_source])) as source
    from {{ source('working', 'run') }}
    where official_source is not null
),

members as (
    select * from {{ ref('stg_members') }}
),

-- FIDE's list holds the whole world; only members and those who have played here are kept.
holders as materialized (
    select
        member_code as rating_holder,
        fide_id
    from members
    where fide_id is not null
    union
    select
        'FIDE ' || entrants.fide_id as rating_holder,
        entrants.fide_id
    from {{ source('raw', 'entrants') }} as entrants
    anti join members on entrants.fide_id = members.fide_id
    where entrants.fide_id is not null
),

-- A whole list also says who is unrated.
from_lists as (
    select
        holders.rating_holder,
        lists.source,
        lists.list_id,
        {% for column in ['rating', 'k', 'games'] -%}
            case lists.source
                when 'FIDE' then players.fide_{{ column }}
                when 'FIDE_RAPID' then players.fide_rapid_{{ column }}
                else players.fide_blitz_{{ column }}
            end as {{ column }},
        {% endfor -%}
        -- The combined list has one flag, which is that of standard play.
        case when lists.source = 'FIDE' or lists.is_single then players.is_inactive end
            as is_inactive,
        players.sex,
        lists.file_id
    from {{ ref('stg_fide_lists') }} as lists
    semi join sources on lists.source = sources.source
    cross join holders
    left join {{ source('raw', 'fide_players') }} as players
        on lists.file_id = players.file_id and holders.fide_id = players.fide_id
),

table_rows as materialized (
    select ratings.*
    from {{ source('raw', 'foreign_ratings') }} as ratings
    semi join sources on ratings.source = sources.source
    inner join {{ ref('stg_files') }} as files on ratings.file_id = files.file_id
    anti join {{ ref('stg_withdrawn_rows') }} as withdrawn
        on ratings.file_id = withdrawn.file_id and ratings.line = withdrawn.line
    where files.format != 'fide_list'
),

from_tables as (
    select
        coalesce(members.member_code, holders.rating_holder) as rating_holder,
        table_rows.source,
        strftime(table_rows.valid_from, '%Y-%m') as list_id,
        table_rows.rating,
        table_rows.file_id,
        table_rows.valid_from
    from table_rows
    left join members on {{ key_of('table_rows.member_code') }} = members.code_key
    left join holders on table_rows.fide_id = holders.fide_id
),

official as (
    select * from from_lists  -- noqa: AM07
    union all by name
    select * from from_tables
    where rating_holder is not null
)

select * exclude (valid_from) from official
qualify
    row_number() over (
        partition by rating_holder, source, list_id
        order by file_id desc, valid_from desc, rating desc
    ) = 1
order by list_id
