{{ kept('lookalike_inputs', 'identity_id') }}

with strangers as materialized (
    select
        strangers.identity_id,
        strangers.birth_year,
        strangers.fide_id,
        spellings.name_words,
        {{ name_sound('spellings.name_words') }} as sound
    from {{ ref('strangers') }} as strangers
    inner join {{ ref('spellings') }} as spellings on strangers.name = spellings.name
    where {{ is_new('strangers.identity_id') }} and {{ since_format(2) }}
),

members as not materialized (
    select
        members.member_code,
        members.birth_year,
        members.fide_id,
        members.last_name,
        names.sound
    from {{ ref('stg_members') }} as members
    inner join {{ ref('member_names') }} as names on members.member_code = names.member_code
),

-- Two names are alike if they share a key: their sound, with or without a middle name.
{% for people in ['strangers', 'members'] %}
    {{ people }}_keys as (
        select
            *,
            unnest(list_append(
                case when len(sound) > 2 then {{ less_one_word('sound') }} else [] end, sound
            )) as name_key
        from {{ people }}
    ),
{% endfor %}

by_sound as (
    select
        strangers_keys.identity_id,
        members_keys.member_code,
        strangers_keys.fide_id != members_keys.fide_id as has_other_fide_id
    from strangers_keys
    inner join members_keys on strangers_keys.name_key = members_keys.name_key
    where
        (abs(strangers_keys.birth_year - members_keys.birth_year) <= 1) is not false
        and strangers_keys.name_key in (strangers_keys.sound, members_keys.sound)
),

stranger_words as (
    select
        *,
        unnest(name_words) as word
    from strangers
),

surnames as (
    select
        *,
        unnest({{ name_words('last_name') }}) as word
    from members
),

-- Sepp for Josef: nothing of the first name need be left.
by_surname as (
    select
        stranger_words.identity_id,
        surnames.member_code,
        stranger_words.fide_id != surnames.fide_id as has_other_fide_id
    from stranger_words
    inner join surnames
        on stranger_words.word = surnames.word and stranger_words.birth_year = surnames.birth_year
    where surnames.word not in ('von', 'van', 'de', 'da', 'di', 'del', 'der', 'la', 'le', 'du')
)

select
    identity_id,
    member_code
from (
    select * from by_sound
    union all
    select * from by_surname
) as alike
where has_other_fide_id is not true
union
select * from {{ ref('mistyped_names') }}
