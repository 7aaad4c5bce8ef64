{{ config(materialized='ephemeral') }}

with files as (
    select * from {{ ref('stg_files') }}
),

departed as (
    select * from {{ ref('departed_files') }}
),

loaded as materialized (
    select
        loaded.*,
        files.saved_at,
        files.names_lost_in_loads,
        files.has_receipt,
        {{ or_never('files.left_in_load') }} as stays_until
    from {{ ref('stg_rows') }} as loaded
    inner join files on loaded.file_id = files.file_id
    anti join {{ ref('stg_withdrawn_rows') }} as withdrawn
        on
            loaded.file_id = withdrawn.file_id
            and loaded.line = withdrawn.line
            and withdrawn.outcome != 'refused'
    where {{ since_format(2) }}
),

-- Nothing is amiss with a key of which the files say one thing, while the inbox still does.
unsteady as (
    select hash(table_name, row_key) as key_hash from loaded
    group by key_hash
    having min(content) != max(content) or max(stays_until) < {{ or_never('null') }}
),

-- One row is one thing that files have said of such a key.
versions as materialized (
    select
        table_name,
        row_key,
        content,
        any_value(day) as day,
        min(load_id) as first_load_id,
        max(load_id) as last_load_id,
        min([load_id, saved_at, row_position]) as first_said,
        arg_max(saved_at, row_position) as saved_at,
        max(stays_until) as stays_until,
        max(stays_until) filter (where not has_receipt) as kept_until,
        flatten(list(names_lost_in_loads)) as names_lost_in_loads,
        arg_max(file_id, (stays_until, row_position)) as file_id,
        arg_max(line, (stays_until, row_position)) as line,
        max(row_position) = max(max(row_position)) over by_key as is_held,
        count(*) over by_key = 1 as is_sole
    from loaded
    where hash(table_name, row_key) in (select unsteady.key_hash from unsteady)
    group by table_name, row_key, content
    window by_key as (partition by table_name, row_key)
),

-- These bear on no list.
idle as (
    select
        'decisions' as table_name,
        {{ key_of('decision_id') }} as row_key
    from {{ ref('stg_decisions') }}
    where revoked_by is not null or action = 'dismiss'
    union all
    select
        versions.table_name,
        versions.row_key
    from versions
    anti join {{ ref('stg_opening') }} as opening on versions.row_key = opening.code_key
    where versions.table_name = 'opening'
),

held as materialized (
    select versions.* from versions
    anti join idle on versions.table_name = idle.table_name and versions.row_key = idle.row_key
    where versions.is_held
),

unsaid as materialized (
    select
        held.*,
        departed.* exclude (file_id)  -- noqa: RF02
    from held
    inner join departed
        on held.file_id = departed.file_id and held.stays_until = departed.left_in_load
),

earlier_rows as materialized (
    select
        loaded.*,
        departed.next_file_id
    from loaded
    inner join departed on loaded.file_id = departed.file_id
    semi join unsaid on loaded.file_id = unsaid.file_id
),

-- A file that keeps a row was edited, and not used afresh.
edited as (
    select distinct earlier_rows.file_id from earlier_rows
    semi join loaded
        on
            earlier_rows.next_file_id = loaded.file_id
            and earlier_rows.row_key = loaded.row_key
            and earlier_rows.content = loaded.content
),

-- The same row under another key: the key was mistyped.
rekeyed as (
    select distinct
        unsaid.file_id,
        unsaid.line
    from unsaid
    inner join loaded on unsaid.next_file_id = loaded.file_id and unsaid.content = loaded.content
    anti join earlier_rows
        on unsaid.file_id = earlier_rows.file_id and loaded.row_key = earlier_rows.row_key
    left join edited on unsaid.file_id = edited.file_id
    where unsaid.line = loaded.line or edited.file_id is not null
),

-- A period's rows may come before the list of the period before is out.
first_days as (
    select
        file_id,
        min(day) as day
    from loaded
    group by file_id
),

-- A rating of a later date follows an earlier one, and takes nothing back.
followed as (
    select distinct
        unsaid.file_id,
        unsaid.line
    from unsaid
    inner join loaded
        on
            unsaid.next_file_id = loaded.file_id
            and unsaid.row_key[:-11] = loaded.row_key[:-11]
            and unsaid.day < loaded.day
    where unsaid.table_name = 'foreign_ratings'
),

tested as (
    select
        unsaid.*,
        unsaid.first_load_id > unsaid.loaded_for_list_before as is_fresh,
        edited.file_id is not null as is_edited,
        rekeyed.file_id is not null as is_rekeyed,
        followed.file_id is not null as is_followed,
        ({{ list_holding('first_days.day') }} > {{ list_holding('unsaid.day') }}) is true
            as has_moved_on,
        next_files.kind = unsaid.table_name as has_same_kind
    from unsaid
    left join edited on unsaid.file_id = edited.file_id
    left join rekeyed on unsaid.file_id = rekeyed.file_id and unsaid.line = rekeyed.line
    left join files as next_files on unsaid.next_file_id = next_files.file_id
    left join followed on unsaid.file_id = followed.file_id and unsaid.line = followed.line
    left join first_days on unsaid.next_file_id = first_days.file_id
),

overwritten as (
    select
        *,
        'overwritten' as sign,
        -- An office may empty its inbox, or use one name for each period's rows.
        is_overwritten and (
            is_rekeyed
            or is_fresh and not is_followed
            and (is_edited or not (is_inbox_emptied or has_moved_on))
            or table_name = 'opening' and has_same_kind
        ) as is_finding
    from tested
    where is_finding or is_rekeyed
),

removed as (
    select
        unsaid.*,
        'removed' as sign,
        true as is_finding,
        versions.file_id as other_file_id,
        versions.line as other_line
    from unsaid
    inner join versions
        on unsaid.table_name = versions.table_name and unsaid.row_key = versions.row_key
    where not unsaid.is_overwritten and versions.kept_until > unsaid.stays_until
),

outranked as (
    select
        held.*,
        case
            -- An edited file is read whole, with the rows that another file had corrected.
            when
                held.first_said < versions.first_said
                and held.last_load_id in held.names_lost_in_loads
                then 'reverted'
            -- Of one load's files, the last by name counts. That may be the older by far.
            when
                held.last_load_id = versions.last_load_id
                and versions.saved_at > held.saved_at + 60
                then 'older'
        end as sign,
        true as is_finding,
        versions.file_id as other_file_id,
        versions.line as other_line
    from held
    inner join versions
        on held.table_name = versions.table_name and held.row_key = versions.row_key
    where not versions.is_held and versions.stays_until >= held.stays_until and sign is not null
),

signs as (
    select * from overwritten  -- noqa: AM07
    union all by name
    select * from removed
    union all by name
    select * from outranked
),

-- Two registers may differ only in a column that one of them lacks.
agreeing as (
    select
        signs.file_id,
        signs.line,
        signs.other_file_id
    from signs
    inner join {{ ref('stg_member_versions') }} as one
        on signs.file_id = one.file_id and signs.line = one.line
    inner join {{ ref('stg_member_versions') }} as other
        on signs.other_file_id = other.file_id and signs.other_line = other.line
    where
        true
        {% for column in register_columns() -%}
            and (
                one.{{ column }} is not distinct from other.{{ column }}
                or '{{ column }}' not in list_intersect(one.given_columns, other.given_columns)
            )
        {% endfor %}
),

disagreeing as (
    select signs.* from signs
    anti join agreeing
        on
            signs.file_id = agreeing.file_id
            and signs.line = agreeing.line
            and signs.other_file_id = agreeing.other_file_id
)

select
    sign,
    file_id,
    line,
    table_name,
    row_key,
    is_sole,
    is_finding,
    other_file_id,
    first_load_id > {{ loaded_for_last_list() }} as is_unpublished
from disagreeing
qualify row_number() over (
    partition by file_id, line order by not is_finding, sign, other_file_id
) = 1
