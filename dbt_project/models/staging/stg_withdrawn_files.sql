{{ config(materialized='stored') }}

with withdrawals as (
    select
        *,
        replace(target_key, '\', '/') as path_key
    from {{ ref('stg_withdrawals') }}
    where table_name is null and revocation_key is null
),

named as (
    select
        withdrawals.decision_id,
        withdrawals.load_id,
        stays.sha256,
        stays.path,
        stays.from_load,
        upper(stays.path) = withdrawals.path_key as is_whole_path
    from withdrawals
    inner join {{ ref('stg_stays') }} as stays
        on
            withdrawals.load_id >= stays.from_load
            and withdrawals.own_sha256 != stays.sha256
            and ends_with('/' || upper(stays.path), '/' || withdrawals.path_key)
            and starts_with(stays.sha256, withdrawals.version)
    qualify is_whole_path = max(is_whole_path) over (partition by withdrawals.decision_id)
),

-- The version that the office had before it when it decided.
last_versions as (
    select
        decision_id,
        load_id,
        path,
        arg_max(sha256, (from_load < load_id, from_load)) as sha256
    from named
    group by decision_id, load_id, path
),

files as (
    select
        decision_id,
        load_id,
        min(sha256) as sha256,
        list(path) as paths
    from last_versions
    group by decision_id, load_id
    -- A name that fits different files in several folders means none.
    having min(sha256) = max(sha256)
)

select * from files
union all
-- A ZIP or a workbook is withdrawn with all its parts.
select
    files.decision_id,
    files.load_id,
    parts.sha256,
    list(distinct parts.path) as paths
from files
inner join {{ ref('stg_stays') }} as containers on files.sha256 = containers.sha256
inner join {{ ref('stg_stays') }} as parts
    on
        starts_with(parts.path, containers.path || '/')
        and containers.from_load >= parts.from_load
        and containers.from_load < {{ or_never('parts.until_load') }}
group by files.decision_id, files.load_id, parts.sha256
