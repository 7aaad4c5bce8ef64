{{ kept('register_inputs') }}

with members as (
    select
        *,
        concat_ws(' ', last_name, first_name) as name
    from {{ ref('stg_members') }}
),

earlier as materialized (
    select distinct
        members.member_code,
        members.name_words as present_words,
        concat_ws(' ', versions.last_name, versions.first_name) as earlier_name,
        year(versions.birth_date) as birth_year,
        versions.birth_date = members.birth_date as has_same_birth_date
    from {{ ref('stg_member_versions') }} as versions
    inner join members on versions.row_key = members.code_key
    where
        earlier_name != members.name
        -- A slip in the year may have been mended since.
        and (
            damerau_levenshtein(year(versions.birth_date)::varchar, members.birth_year::varchar)
            <= 1
        ) is not false
        and {{ since_format(2) }}
),

-- Another person's name, which the code had by mistake, is no former name.
former as (
    select
        earlier.member_code,
        earlier.earlier_name as name
    from earlier
    anti join members
        on
            {{ name_words('earlier.earlier_name') }} = members.name_words
            and (earlier.birth_year = members.birth_year) is not false
    where
        earlier.has_same_birth_date
        or list_has_any({{ name_words('earlier.earlier_name') }}, earlier.present_words)
),

names as (
    select
        member_code,
        name
    from members
    union
    select
        member_code,
        name
    from former
)

select
    names.member_code,
    spellings.name_words,
    bool_or(spellings.is_as_written) as is_as_written,
    {{ name_sound('spellings.name_words') }} as sound
from names
inner join {{ ref('spellings') }} as spellings on names.name = spellings.name
group by names.member_code, spellings.name_words
