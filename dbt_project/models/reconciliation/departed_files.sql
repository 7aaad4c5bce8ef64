{{ config(materialized='stored') }}

with files as (
    select * from {{ ref('stg_files') }}
),

stays as (
    select * from {{ ref('stg_stays') }}
),

-- Of what left in format 1, only that which no list has been published after.
departed as (
    select files.* from files
    inner join {{ source('raw', 'loads') }} as loads on files.left_in_load = loads.load_id
    where
        {{ since_format(2) }}
        and (loads.format_version >= 2 or loads.load_id > {{ loaded_for_last_list() }})
),

last_readings as (
    select * from files
    qualify file_id = max(file_id) over (partition by sha256)
),

-- The files that later had its name.
successors as (
    select
        departed.file_id,
        min(stays.from_load) = departed.left_in_load as is_overwritten,
        arg_min(last_readings.file_id, (stays.from_load, stays.path))
        filter (where not last_readings.is_refused) as next_file_id
    from departed
    inner join stays
        on departed.last_paths[1] = stays.path and departed.left_in_load <= stays.from_load
    inner join last_readings on stays.sha256 = last_readings.sha256
    group by departed.file_id, departed.left_in_load
),

-- A part that its ZIP or workbook has lost, or a table that has become one of several.
repacked as (
    select departed.file_id from departed
    semi join stays
        on
            departed.left_in_load = stays.from_load
            and (
                starts_with(departed.last_paths[1], stays.path || '/')
                or starts_with(stays.path, departed.last_paths[1] || '/')
            )
),

-- The last load that any file stays through, of those that have come by each load.
longest_stays as (
    select
        from_load,
        max(max({{ or_never('until_load') }})) over (order by from_load) as until_load
    from stays
    where not has_receipt
    group by from_load
),

lists as (
    select distinct loaded_through from ({{ published_lists() }}) as published
)

select
    departed.file_id,
    departed.sha256,
    departed.last_paths[1] as path,
    departed.left_in_load,
    coalesce(successors.is_overwritten, false) or repacked.file_id is not null as is_overwritten,
    successors.next_file_id,
    longest_stays.until_load <= departed.left_in_load as is_inbox_emptied,
    coalesce(lists.loaded_through, 0) as loaded_for_list_before
from departed
left join successors on departed.file_id = successors.file_id
left join repacked on departed.file_id = repacked.file_id
asof left join longest_stays on departed.left_in_load > longest_stays.from_load
asof left join lists on departed.left_in_load > lists.loaded_through
