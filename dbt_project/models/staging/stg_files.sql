{{ config(materialized='stored') }}

with stays as (
    select
        *,
        {{ or_never('until_load') }} = max({{ or_never('until_load') }}) over (partition by sha256)
            as is_last
    from {{ ref('stg_stays') }}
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
        list(distinct path order by path) filter (where is_last) as last_paths,
        min(path) filter (where until_load is null) as inbox_path,
        list(distinct until_load) as names_lost_in_loads,
        max(from_load) as last_came_in_load,
        max(until_load) filter (where is_last) as last_left_in_load
    from stays
    group by sha256
),

files as (
    select
        files.*,
        loads.loaded_on,
        loads.format_version,
        files.file_id = max(files.file_id) over (partition by files.sha256) as is_last_reading
    from {{ source('raw', 'files') }} as files
    inner join {{ source('raw', 'loads') }} as loads on files.load_id = loads.load_id
),

removed as (
    select
        files.*,
        (
            select min(departures.until_load) from departures
            where departures.sha256 = files.sha256 and departures.until_load > files.load_id
        ) as removed_in_load
    from files
)

select
    removed.* exclude (is_last_reading),  -- noqa: RF02
    stays.saved_at,
    stays.has_receipt,
    contents.paths,
    contents.last_paths,
    contents.names_lost_in_loads,
    contents.last_came_in_load,
    case when removed.is_last_reading then contents.inbox_path end as inbox_path,
    case
        when removed.is_last_reading then contents.last_left_in_load else removed.removed_in_load
    end as left_in_load
from removed
inner join contents on removed.sha256 = contents.sha256
inner join stays on removed.path = stays.path and removed.load_id = stays.from_load
