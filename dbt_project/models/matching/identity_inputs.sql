-- An identity is compared only with the members whom its code, FIDE id or name points to.
with written as materialized (
    select
        {{ identity_id('entrants') }} as unit,
        any_value(entrants.code) as code,
        any_value(hash(entrants.name)) as name_hash,
        any_value(entrants.fide_id) as fide_id
    from {{ source('raw', 'entrants') }} as entrants
    group by all
),

members as materialized (
    select
        member_code,
        code_key,
        fide_id,
        hash(member_code, name_words, birth_year, fide_id) as facts
    from {{ ref('stg_members') }}
),

targets as (
    select
        unnest([hash(code_key), hash(fide_id::varchar)]) as pointer,
        facts
    from members
    union all
    select
        hash(names.name_words) as pointer,
        hash(members.facts, names.name_words, names.is_as_written) as facts
    from {{ ref('member_names') }} as names
    inner join members on names.member_code = members.member_code
),

pointers as (
    select
        unit,
        unnest([hash({{ key_of('code') }}), hash(fide_id::varchar)]) as pointer
    from written
    union all
    select
        written.unit,
        hash(spellings.name_words) as pointer
    from written
    inner join {{ ref('spellings') }} as spellings on written.name_hash = hash(spellings.name)
)

select
    pointers.unit,
    {{ stamp_of('targets.facts') }} as stamp
from pointers
left join targets on pointers.pointer = targets.pointer and targets.pointer != hash(null)
group by pointers.unit
