{{ config(materialized='ephemeral') }}

{% set by_word -%}
    birth_year,
    name_words,
    array_to_string([word[1] for word in name_words], '') as initials,
    unnest(name_words) as word,
    unnest([
        array_to_string(list_filter(name_words, lambda other: other != word), ' ')
        for word in name_words
    ]) as other_words
{%- endset %}

with member_words as (
    select
        member_code,
        {{ by_word }}
    from {{ ref('stg_members') }}
),

stranger_words as (
    select
        identity_id,
        {{ by_word }}
    from {{ ref('strangers') }}
    where {{ is_new('identity_id') }}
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
)

select
    identity_id,
    member_code
from near_pairs
where {{ name_likeness('written', 'registered') }} = 'similar'
