{% set initials %}array_to_string([word[1] for word in name_words], ''){% endset %}
{% set other_words -%}
    unnest([
        array_to_string(list_filter(name_words, lambda other: other != word), ' ')
        for word in name_words
    ])
{%- endset %}

with identities as (
    select * from {{ ref('identities') }}
),

member_words as (
    select
        member_code,
        birth_year,
        name_words,
        {{ initials }} as initials,
        unnest(name_words) as word,
        {{ other_words }} as other_words
    from {{ ref('stg_members') }}
),

stranger_words as (
    select
        identity_id,
        birth_year,
        name_words,
        {{ initials }} as initials,
        unnest(name_words) as word,
        {{ other_words }} as other_words
    from identities
    where
        member_code is null
        and len(members_by_name) = 0
        and (fide_id is null or birth_year is not null)
),

-- A mistyped name keeps one word and its initials, which spares comparing everyone with everyone.
near_pairs as materialized (
    select
        strangers.identity_id,
        strangers.name_words as written,
        members.member_code,
        members.name_words as registered
    from stranger_words as strangers
    inner join member_words as members
        on strangers.word = members.word and strangers.initials = members.initials
    where
        (strangers.birth_year = members.birth_year) is not false
        and (
            len(strangers.initials) > 2
            or starts_with(members.other_words, strangers.other_words)
            or starts_with(strangers.other_words, members.other_words)
            or jaro_similarity(strangers.other_words, members.other_words, 0.8) > 0
        )
),

alike as (
    select
        identity_id,
        member_code
    from near_pairs
    where {{ name_likeness('written', 'registered') }} = 'similar'
    union
    select * from {{ ref('lookalikes') }}
),

near_names as (
    select
        identity_id,
        list(member_code) as member_codes
    from alike
    group by identity_id
),

remembered as (
    select
        identities.identity_id,
        list(confirmed.member_code order by confirmed.links desc, confirmed.member_code asc)
            as member_codes
    from identities
    inner join {{ ref('confirmed_spellings') }} as confirmed
        on identities.name_words = confirmed.name_words
    where identities.member_code is null
    group by identities.identity_id
),

doubted as (
    select
        identities.identity_id,
        coalesce(remembered.member_codes, []) as linked_before,
        linked_before || list_sort(list_distinct(list_filter(
            identities.members_by_id
            || identities.members_by_name
            || if(identities.member_code is null, identities.members_by_near_year, [])
            || coalesce(near_names.member_codes, []),
            lambda code: code not in linked_before  -- noqa: RF02
        ))) as likely_members,
        case
            when
                len(identities.members_by_id)
                > (identities.member_code in identities.members_by_id is true)::integer
                then 'has a code or FIDE id that is registered for another person'
            when identities.has_unknown_code then 'has a code that is not in the register'
            when identities.has_other_fide_id then 'has another FIDE id than the register gives'
            when identities.has_other_birth_year
                then 'has another birth year than the register gives'
            when len(linked_before) > 0 then 'is written as one who was linked before'
            when
                coalesce(identities.name, identities.code, identities.fide_id::varchar) is null
                and {{ since_format(2) }}
                then 'has no name, and is not the member of an announced trip'
            when identities.member_code is null and len(likely_members) > 0
                then 'has a name like a member''s, and nothing else to tell by'
        end as cause
    from identities
    left join near_names on identities.identity_id = near_names.identity_id
    left join remembered on identities.identity_id = remembered.identity_id
)

select
    entrants.entrant_id,
    entrants.report_id,
    entrants.tournament_id,
    entrants.name,
    entrants.member_code,
    doubted.cause,
    doubted.likely_members
from {{ ref('entrants') }} as entrants
inner join doubted on entrants.identity_id = doubted.identity_id
where
    doubted.cause is not null
    and entrants.name is not null
    and (entrants.matched_by in ('link', 'announcement')) is not true
