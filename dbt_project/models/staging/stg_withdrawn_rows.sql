{{ config(materialized='stored') }}

with loaded as not materialized (
    select * from {{ ref('stg_rows') }}
),

withdrawals as (
    select * from {{ ref('stg_withdrawals') }}
),

-- The rows that the office had before it when it decided.
named as (
    select
        withdrawals.decision_id,
        withdrawals.load_id as decided_in_load,
        loaded.table_name,
        loaded.row_key,
        loaded.content,
        loaded.load_id < withdrawals.load_id as is_earlier
    from loaded
    inner join withdrawals
        on
            loaded.table_name = withdrawals.table_name
            and withdrawals.target_key in (loaded.row_key, loaded.short_key)
    where
        withdrawals.revocation_key is null
        and loaded.load_id <= withdrawals.load_id
        and starts_with(loaded.sha256, withdrawals.version)
    qualify is_earlier = max(is_earlier) over (partition by withdrawals.decision_id)
),

hits as materialized (
    -- The same row stays withdrawn when it comes again.
    select
        loaded.*,
        named.decision_id,
        named.decided_in_load
    from loaded
    inner join named
        on
            loaded.table_name = named.table_name
            and loaded.row_key = named.row_key
            and loaded.content = named.content
    union
    select
        loaded.*,
        files.decision_id,
        files.load_id as decided_in_load
    from loaded
    inner join {{ ref('stg_withdrawn_files') }} as files on loaded.sha256 = files.sha256
),

first_hits as (
    select
        row_position,
        min(decided_in_load) as decided_in_load,
        arg_min(decision_id, (decided_in_load, decision_id)) as decision_id,
        list(decision_id) as decision_ids
    from hits
    group by row_position
),

versions as (
    select
        loaded.*,
        first_hits.* exclude (row_position),  -- noqa: RF02
        -- The last withdrawal of a key leaves it with no row.
        bool_and(first_hits.decision_id is not null) over by_key
        and first_hits.decided_in_load = max(first_hits.decided_in_load) over by_key
            as leaves_nothing,
        arg_max(loaded.content, loaded.row_position)
        filter (where first_hits.decision_id is null) over by_key as content_left
    from loaded
    semi join hits on loaded.table_name = hits.table_name and loaded.row_key = hits.row_key
    left join first_hits on loaded.row_position = first_hits.row_position
    window by_key as (partition by loaded.table_name, loaded.row_key)
),

lists as (
    {{ published_lists() }}
),

-- What published lists rest on.
used as (
    {% for table_name, key, sealed in [
        ('members', 'member_code', 'standings'),
        ('members', 'member_code', 'entrants'),
        ('tournaments', 'tournament_id', 'tournaments'),
        ('tournaments', 'tournament_id', 'penalties'),
        ('decisions', 'decision_id', 'decisions'),
    ] %}
        select
            '{{ table_name }}' as table_name,
            {{ key_of(key) }} as row_key,
            min(list_id) as list_id
        from {{ source('sealed', sealed) }}
        where
            list_id <= {{ published_through() }}
            and '{{ table_name }}' in (select hits.table_name from hits)
            {{ 'and lapsed_because is null' if sealed == 'decisions' }}
        group by {{ key }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

first_uses as (
    select
        used.table_name,
        used.row_key,
        min(lists.loaded_through) as loaded_through
    from used
    inner join lists on used.list_id = lists.list_id
    group by all
),

tested as (
    select
        versions.*,
        first_uses.row_key is not null as is_published,
        versions.decided_in_load > first_uses.loaded_through as is_decided_since,
        decisions.action,
        versions.row_key in (select withdrawals.revocation_key from withdrawals)
        or decisions.action = 'withdraw' as is_about_a_withdrawal
    from versions
    left join first_uses
        on versions.table_name = first_uses.table_name and versions.row_key = first_uses.row_key
    left join {{ source('raw', 'decisions') }} as decisions
        on versions.file_id = decisions.file_id and versions.line = decisions.line
    where versions.decision_id is not null
)

select
    table_name,
    row_key,
    file_id,
    line,
    decision_id,
    decision_ids,
    case
        when
            table_name = 'opening'
            and decided_in_load > (select min(lists.loaded_through) from lists)
            then 'refused'
        when table_name = 'members' and leaves_nothing and is_published then 'refused'
        when table_name = 'tournaments' and leaves_nothing and is_published then 'voided'
        when table_name != 'decisions' then 'dropped'
        when leaves_nothing and (is_about_a_withdrawal or is_published and action = 'revoke')
            then 'refused'
        when leaves_nothing then 'voided'
        when is_decided_since and content != content_left then 'refused'
        else 'dropped'
    end as outcome
from tested
