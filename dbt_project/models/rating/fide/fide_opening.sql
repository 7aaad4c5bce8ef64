with from_table as (
    select * from {{ ref('stg_opening') }}
),

opening as (
    select * from from_table  -- noqa: AM07
    union all by name
    select
        official.rating_holder as member_code,
        'listed' as status,
        official.rating,
        official.k,
        official.is_inactive
    from {{ ref('stg_official_ratings') }} as official
    inner join {{ source('working', 'run') }} as run on official.source = run.official_source
    semi join {{ ref('opening_list') }} as opening_list on official.list_id = opening_list.list_id
    where official.rating is not null and not exists (select 1 from from_table)
)

select
    opening.*,
    members.birth_date
from opening
inner join {{ ref('stg_members') }} as members on opening.member_code = members.member_code
