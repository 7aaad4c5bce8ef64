{{ config(materialized='table') }}

with stays as (
    select
        path,
        sha256,
        load_id as from_load,
        lead(load_id) over (partition by path order by load_id) as until_load
    from {{ source('raw', 'paths') }}
),

-- A file that was only renamed or copied has not left the inbox.
departures as (
    select
        stays.sha256,
        stays.until_load
    from stays
    anti join stays as elsewhere
        on
            stays.sha256 = elsewhere.sha256
            and stays.until_load >= elsewhere.from_load
            and stays.until_load < coalesce(elsewhere.until_load, stays.until_load + 1)
),

contents as (
    select
        sha256,
        list(distinct path order by path) as paths,
        min(path) filter (where until_load is null) as inbox_path
    from stays
    group by sha256
),

files as (
    select
        files.*,
        loads.loaded_on,
        files.file_id = max(files.file_id) over (partition by files.sha256) as is_last_reading
    from {{ source('raw', 'files') }} as files
    inner join {{ source('raw', 'loads') }} as loads on files.load_id = loads.load_id
)

select
    files.* exclude (is_last_reading),  -- noqa: RF02
    contents.paths,
    case when files.is_last_reading then contents.inbox_path end as inbox_path,
    (
        select min(departures.until_load) from departures
        where departures.sha256 = files.sha256 and departures.until_load > files.load_id
    ) as removed_in_load
from files
inner join contents on files.sha256 = contents.sha256
