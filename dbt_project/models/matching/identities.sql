{{ kept('identity_inputs', 'identity_id') }}

with members as (
    select * from {{ ref('stg_members') }}
),

written as (
    select distinct
        entrants.code,
        entrants.name,
        entrants.fide_id,
        entrants.birth_year,
        entrants.number is not null as is_from_trf,
        {{ identity_id('entrants') }} as identity_id
    from {{ source('raw', 'entrants') }} as entrants
    where {{ is_new('identity_id') }}
),

identities as materialized (
    select
        *,
        {{ key_of('code') }} as code_key,
        {{ name_words('name') }} as name_words
    from written
),

spellings as (
    select
        identities.identity_id,
        spellings.name_words,
        spellings.is_as_written
    from identities
    inner join {{ ref('spellings') }} as spellings on identities.name = spellings.name
),

pointers as (
    select
        identities.identity_id,
        members.member_code,
        'code' as way
    from identities
    inner join members on identities.code_key = members.code_key
    union all
    select
        identities.identity_id,
        members.member_code,
        'fide_id' as way
    from identities
    inner join members on identities.fide_id = members.fide_id
    union all
    -- National reports put the member code where a TRF has the FIDE id.
    select
        identities.identity_id,
        members.member_code,
        'code_in_id' as way
    from identities
    inner join members on identities.fide_id::varchar = members.code_key
    where identities.is_from_trf
    union all
    select
        spellings.identity_id,
        names.member_code,
        case when spellings.is_as_written and names.is_as_written then 'name' else 'respelt' end
            as way
    from spellings
    inner join {{ ref('member_names') }} as names on spellings.name_words = names.name_words
),

candidates as (
    select
        identity_id,
        member_code,
        bool_or(way = 'code') as has_code,
        bool_or(way = 'fide_id') as has_fide_id,
        bool_or(way = 'code_in_id') as has_code_in_id,
        bool_or(way = 'name') as has_name,
        bool_or(way = 'respelt') as has_respelt_name
    from pointers
    group by all
),

compared as (
    select
        candidates.*,
        case
            when candidates.has_name then 'same'
            when candidates.has_respelt_name then 'respelt'
            when
                {{ since_format(2) }} and len(identities.name_words) > 0
                and {{ name_sound('identities.name_words') }}
                = {{ name_sound('members.name_words') }}
                then 'similar'
            else {{ name_likeness('identities.name_words', 'members.name_words') }}
        end as likeness,
        identities.birth_year = members.birth_year as has_birth_year,
        -- Programs write 1900 for a year that they do not know.
        case
            when {{ since_format(2) }} and least(identities.birth_year, members.birth_year) > 1900
                then abs(identities.birth_year - members.birth_year)
        end as years_apart,
        {{ since_format(2) }} and (
            years_apart <= 2
            or damerau_levenshtein(identities.birth_year::varchar, members.birth_year::varchar) = 1
        ) is true as has_near_birth_year,
        identities.fide_id != members.fide_id as has_other_fide_id,
        candidates.has_code or candidates.has_fide_id or candidates.has_code_in_id as has_id
    from candidates
    inner join identities on candidates.identity_id = identities.identity_id
    inner join members on candidates.member_code = members.member_code
),

judged as (
    select
        *,
        -- A parent and child may share a name, and siblings all but a letter or two of it.
        (years_apart >= 15 or years_apart > 1 and likeness = 'similar') is true as may_be_relative,
        has_id and not may_be_relative and (
            likeness in ('same', 'unnamed')
            -- A name that is another member's to the letter is theirs.
            or likeness = 'respelt' and not bool_or(likeness = 'same') over by_identity
            or not bool_or(likeness in ('same', 'respelt')) over by_identity and (
                likeness = 'similar'
                -- Half a name, as after a marriage, needs a second witness.
                or likeness = 'partial' and (has_code and has_fide_id or has_birth_year is true)
            )
        ) as is_id_trusted,
        case
            when is_id_trusted and has_code then 1
            when is_id_trusted and has_fide_id then 2
            when is_id_trusted then 3
            when likeness = 'same' and has_birth_year then 4
            when likeness = 'respelt' and has_birth_year then 5
        end as strength
    from compared
    window by_identity as (partition by identity_id)
),

ranked as (
    select
        *,
        strength is not null
        and count(*) over (partition by identity_id, strength) = 1 as is_match
    from judged
),

matched as (
    select
        identity_id,
        arg_min(member_code, strength) filter (where is_match) as member_code,
        min(strength) filter (where is_match) as strength,
        bool_or(has_code) as is_code_known,
        bool_or(is_match and has_other_fide_id and not has_code_in_id) as has_other_fide_id,
        bool_or(is_match and years_apart > 1) as has_other_birth_year,
        list(member_code) filter (
            where
            has_code or has_fide_id or has_code_in_id and may_be_relative and likeness = 'same'
        ) as members_by_id,
        list(member_code) filter (
            where
            strength is not null
            or likeness in ('same', 'respelt')
            and has_birth_year is not false and has_other_fide_id is not true
        ) as members_by_name,
        list(member_code) filter (
            where
            likeness in ('same', 'respelt')
            and has_near_birth_year and has_other_fide_id is not true
        ) as members_by_near_year
    from ranked
    group by identity_id
)

select
    identities.*,
    matched.member_code,
    case
        when matched.strength >= 4 then 'name_and_birth_year'
        else ['code', 'fide_id', 'code_in_id'][matched.strength]
    end as matched_by,
    identities.code is not null and matched.is_code_known is not true as has_unknown_code,
    coalesce(matched.has_other_fide_id, false) as has_other_fide_id,
    coalesce(matched.has_other_birth_year, false) as has_other_birth_year,
    coalesce(matched.members_by_near_year, []) as members_by_near_year,
    coalesce(matched.members_by_id, []) as members_by_id,
    coalesce(matched.members_by_name, []) as members_by_name
from identities
left join matched on identities.identity_id = matched.identity_id
