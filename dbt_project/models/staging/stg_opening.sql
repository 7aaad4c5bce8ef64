{{ kept('opening_inputs') }}

with loaded as (
    {{ row_versions(opening_rows(), 'member_code') }}
),

lists as (
    {{ published_lists() }}
),

-- What comes after the first publication can only say the same again.
versions as materialized (
    select
        loaded.*,
        files.load_id,
        files.paths,
        files.format_version,
        {{ or_never('files.left_in_load') }} as stays_until,
        count(*) over (partition by loaded.file_id) as file_rows
    from loaded
    inner join {{ ref('stg_files') }} as files on loaded.file_id = files.file_id
    where
        not {{ since_format(2) }}
        or (files.load_id > (select min(lists.loaded_through) from lists)) is not true
),

files as (
    select distinct
        file_id,
        load_id,
        paths,
        format_version,
        stays_until,
        file_rows
    from versions
),

repeats as (
    select
        earlier.file_id,
        later.file_id as later_file_id,
        count(*) as repeated_rows
    from versions as earlier
    inner join versions as later
        on earlier.row_key = later.row_key and earlier.load_id < later.load_id
    group by all
),

-- A later file takes an earlier one's place whole, unless it is a further part or a few changes.
replaced as (
    select earlier.file_id
    from files as earlier
    inner join files as later
        on
            earlier.load_id < later.load_id
            and earlier.stays_until <= later.stays_until
            and later.format_version >= 2
    left join repeats on earlier.file_id = repeats.file_id and later.file_id = repeats.later_file_id
    where
        list_has_any(earlier.paths, later.paths)
        or 2 * repeats.repeated_rows >= earlier.file_rows
        and 2 * later.file_rows > earlier.file_rows
),

latest as (
    select versions.* from versions
    anti join replaced on versions.file_id = replaced.file_id
    qualify
        row_number() over (partition by versions.row_key order by versions.row_position desc) = 1
),

-- Until a list is published, a later file may name another opening list.
last_named as (
    select arg_max(list_id, file_id) as list_id from latest
)

select
    latest.list_id,
    latest.file_id,
    latest.line,
    latest.row_key as code_key,
    coalesce(members.member_code, latest.member_code) as member_code,
    members.member_code is not null as is_registered,
    coalesce(latest.status, 'listed') as status,
    latest.rating,
    latest.peak,
    latest.k,
    latest.games,
    latest.listed_since,
    latest.last_game,
    latest.qualifying_games,
    latest.qualifying_score,
    latest.qualifying_opponent_sum
from latest
inner join last_named on latest.list_id = last_named.list_id
left join {{ ref('stg_members') }} as members on latest.row_key = members.code_key
