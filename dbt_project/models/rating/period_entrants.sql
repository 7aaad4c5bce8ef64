with games as not materialized (
    select * from {{ source('working', 'games') }}
    where list_id = {{ period_id() }}
),

entrants as (
    select
        entrants.*,
        coalesce(kept_codes.merged_into, entrants.member_code) as kept_code
    from {{ ref('entrants') }} as entrants
    left join {{ source('period', 'kept_codes') }} as kept_codes
        on entrants.member_code = kept_codes.member_code
    where entrants.entrant_id in (
        select games.white_entrant_id from games
        union
        select games.black_entrant_id from games
    )
),

-- A person is a guest until the period that holds `member_from`.
future_members as (
    select member_code from {{ ref('stg_members') }}
    where member_from > {{ period_end(period_id()) }}
)

select
    entrants.entrant_id,
    entrants.tournament_id,
    entrants.first_round,
    entrants.stated_fide_rating,
    entrants.stated_national_rating,
    min(entrants.entrant_id) over (
        partition by entrants.tournament_id, coalesce(entrants.kept_code, entrants.person_key)
    ) as participant_id,
    coalesce(entrants.kept_code, entrants.rating_holder) as rating_holder,
    case when future_members.member_code is null then entrants.kept_code end as member_code
from entrants
left join future_members on entrants.kept_code = future_members.member_code
