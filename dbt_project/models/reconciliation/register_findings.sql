{{ config(materialized='ephemeral') }}

with changes as (
    select
        *,
        {{ name_words('old_value') }} as old_words,
        {{ name_words('new_value') }} as new_words
    from {{ ref('register_changes') }}
    where old_value is not null
),

arrivals as (
    select
        members.*,
        versions.first_file_id,
        versions.load_id > {{ loaded_for_last_list() }} as is_new
    from {{ ref('stg_member_versions') }} as versions
    inner join {{ ref('stg_members') }} as members on versions.row_key = members.code_key
    where versions.file_id = versions.first_file_id and {{ since_format(2) }}
),

-- As when start numbers are taken for codes. Namesakes are common, so the birth year must fit too.
registered_again as (
    select distinct
        arrivals.first_file_id as file_id,
        arrivals.member_code
    from arrivals
    inner join arrivals as earlier
        on
            arrivals.name_words = earlier.name_words
            and arrivals.first_file_id > earlier.first_file_id
    where
        arrivals.is_new
        and (arrivals.birth_year is null or arrivals.birth_year = earlier.birth_year)
),

by_member as (
    select
        *,
        false as is_another_person
    from registered_again
    union all
    select
        file_id,
        member_code,
        bool_or(field = 'name' and not list_has_any(old_words, new_words))
        and bool_or(field = 'birth date' and old_value[:4] != new_value[:4]) as is_another_person
    from changes
    where field != 'name' or old_words != new_words
    group by file_id, member_code
),

by_file as (
    select
        file_id,
        count(distinct member_code) as members,
        min(member_code) filter (where is_another_person) as another_person
    from by_member
    group by file_id
),

rules as (
    select
        rulebooks.*,
        (select count(*) from {{ ref('stg_members') }}) as register_size
    from {{ source('working', 'run') }} as run
    asof join {{ source('working', 'rulebooks') }} as rulebooks on run.today >= rulebooks.valid_from
)

select
    'register_rewritten' as kind,
    files.sha256 as subject,
    format(
        '{} gives {:,} of the {:,} members another code, name, birth date or FIDE id{}. '
        || 'If it is not the register: withdraw "{}".',
        files.last_paths[1],
        by_file.members,
        rules.register_size,
        coalesce(', and makes another person of member ' || by_file.another_person, ''),
        {{ file_version('files.last_paths[1]', 'files.sha256') }}
    ) as message,
    true as stops_list,
    true as stops_preview
from by_file
inner join {{ ref('stg_files') }} as files on by_file.file_id = files.file_id
cross join rules
where
    by_file.another_person is not null
    or by_file.members >= rules.suspect_register_changes
    or by_file.members > 1 and by_file.members >= rules.suspect_register_share * rules.register_size
