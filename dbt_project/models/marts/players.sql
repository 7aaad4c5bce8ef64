with standings as (
    select * from {{ source('sealed', 'standings') }}
    where list_id = (select max(periods.list_id) from {{ source('sealed', 'periods') }} as periods)
),

asked as (
    select member_code from {{ ref('stg_decisions') }}
    where action = 'suppress' and revoked_by is null
    union
    -- What `erase` leaves in the place of a name.
    select member_code from {{ ref('stg_members') }}
    where last_name = '(erased)'
),

-- A person is suppressed under every code that they have had.
suppressed as (
    select distinct coalesce(standings.merged_into, asked.member_code) as kept_code
    from asked
    left join standings on asked.member_code = standings.member_code
),

members as (
    select
        members.*,
        standings.merged_into,
        coalesce(standings.status, 'unlisted') as status,
        coalesce(standings.qualifying_games, 0) as qualifying_games,
        suppressed.kept_code is not null as is_suppressed
    from {{ ref('stg_members') }} as members
    left join standings on members.member_code = standings.member_code
    left join suppressed
        on coalesce(standings.merged_into, members.member_code) = suppressed.kept_code
)

select
    member_code,
    case when not is_suppressed then last_name end as last_name,
    case when not is_suppressed then first_name end as first_name,
    case when not is_suppressed then birth_year end as birth_year,
    sex,
    club,
    case when not is_suppressed then fide_id end as fide_id,
    merged_into,
    status,
    qualifying_games,
    member_from,
    member_until,
    is_suppressed,
    is_suppressed and (select run.omits_suppressed from {{ source('working', 'run') }} as run)
    is true as is_omitted,
    (member_until < (select run.today from {{ source('working', 'run') }} as run)) is true
        as has_left
from members
