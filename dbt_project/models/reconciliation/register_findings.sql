{{ config(materialized='ephemeral') }}

with changes as (
    select
        *,
        {{ name_words('old_value') }} as old_words,
        {{ name_words('new_value') }} as new_words
    from {{ ref('register_changes') }}
    where old_value is not null
),

by_member as (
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
        count(*) as members,
        min(member_code) filter (where is_another_person) as another_person
    from by_member
    group by file_id
),

rules as (
    select
        rulebooks.*,
        (select count(*) from {{ ref('stg_members') }}) as register_size
    from {{ source('draft', 'run') }} as run
    asof join {{ source('draft', 'rulebooks') }} as rulebooks on run.today >= rulebooks.valid_from
)

select
    'register_rewritten' as kind,
    files.sha256 as subject,
    format(
        '{} changes the name, birth date or FIDE id of {:,} of the {:,} members{}. '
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
