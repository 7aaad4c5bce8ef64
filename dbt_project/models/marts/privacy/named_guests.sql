with suppressed as materialized (
    select
        members.member_code,
        members.birth_year,
        {{ name_words('members.last_name') }} as surname_words,
        names.name_words
    from {{ ref('players') }} as players
    inner join {{ ref('stg_members') }} as members on players.member_code = members.member_code
    left join {{ ref('member_names') }} as names on players.member_code = names.member_code
    where players.is_suppressed
),

strangers as materialized (
    select
        identities.identity_id,
        identities.birth_year,
        identities.member_code,
        identities.members_by_id,
        coalesce(spellings.name_words, []) as name_words
    from {{ ref('identities') }} as identities
    left join {{ ref('spellings') }} as spellings on identities.name = spellings.name
    -- Someone who is matched is still a guest before `member_from`.
    where
        identities.member_code is null
        or identities.member_code in (select suppressed.member_code from suppressed)
),

-- All that matching would suggest, and a little more: no birth year or id speaks against it here.
lookalikes as (
    select strangers.identity_id
    from strangers
    cross join suppressed
    where
        suppressed.member_code = strangers.member_code
        or suppressed.member_code in strangers.members_by_id
        or len(strangers.name_words) > 0 and (
            {{ name_likeness('strangers.name_words', 'suppressed.name_words') }}
            in ('same', 'similar')
            or list_has_all(
                {{ name_sound('strangers.name_words') }}, {{ name_sound('suppressed.name_words') }}
            )
            or len(strangers.name_words) > 1 and list_has_all(
                {{ name_sound('suppressed.name_words') }}, {{ name_sound('strangers.name_words') }}
            )
            or strangers.birth_year = suppressed.birth_year
            and list_has_any(strangers.name_words, suppressed.surname_words)
        )
    union
    select strangers.identity_id
    from strangers
    inner join {{ ref('confirmed_spellings') }} as confirmed
        on strangers.name_words = confirmed.name_words
    semi join suppressed on confirmed.member_code = suppressed.member_code
)

select
    entrants.entrant_id,
    entrants.name
from {{ ref('entrants') }} as entrants
anti join suppressed on entrants.member_code = suppressed.member_code
anti join lookalikes on entrants.identity_id = lookalikes.identity_id
