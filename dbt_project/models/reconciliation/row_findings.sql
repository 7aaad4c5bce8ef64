{{ config(materialized='ephemeral') }}

{% set shown = 3 %}

with files as (
    select
        *,
        coalesce(inbox_path, last_paths[1]) as name
    from {{ ref('stg_files') }}
),

lost as (
    select
        lost.*,
        files.name,
        files.sha256,
        files.left_in_load,
        lost.table_name || ':' || lost.row_key as row_name,
        case
            when withdrawals.decision_id is not null then format('revoke "{}"', lost.row_key)
            when lost.is_sole then format('withdraw "{}"', row_name)
            else format('withdraw "{}"', {{ file_version('row_name', 'files.sha256') }})
        end as advice
    from {{ ref('lost_rows') }} as lost
    inner join files on lost.file_id = files.file_id
    left join {{ ref('stg_withdrawals') }} as withdrawals
        on lost.table_name = 'decisions' and lost.row_key = withdrawals.decision_key
),

by_file as (
    select
        sign,
        is_finding,
        name,
        sha256,
        left_in_load,
        table_name,
        count(*) as lost_rows,
        min(other_file_id) as other_file_id,
        array_to_string(list(row_name order by line)[:{{ shown }}], ', ')
        || if(count(*) > {{ shown }}, format(' and {:,} more', count(*) - {{ shown }}), '')
            as row_names,
        case
            when count(*) > {{ shown }} and bool_and(is_unpublished) and sign != 'reverted'
                then format('withdraw "{}"', {{ file_version('name', 'sha256') }})
            else array_to_string(list(advice order by line)[:{{ shown }}], ' and ')
        end as advice
    from lost
    group by sign, is_finding, name, sha256, left_in_load, table_name
)

select
    'second_thought' as kind,
    concat_ws(
        '|', by_file.sign, by_file.is_finding, by_file.sha256,
        if(by_file.sign in ('older', 'reverted'), null, by_file.left_in_load)
    ) as subject,
    by_file.name || case by_file.sign
        when 'overwritten'
            then ' no longer has ' || by_file.row_names || '. What it said still counts.'
        when 'removed'
            then
                format(
                    ' has left the inbox, but counts for {} over {}, which was there after it.',
                    by_file.row_names, other_files.name
                )
        when 'reverted'
            then
                format(
                    ' was saved again, so its old {} counts once more over the later one in {}.',
                    by_file.row_names, other_files.name
                )
        else
            format(
                ' counts for {} over {}, which came with it but was saved later.',
                by_file.row_names, other_files.name
            )
    end || case
        when by_file.table_name = 'opening' and {{ published_through() }} != ''
            then ' The opening list is published, so only decisions can make up for it.'
        else format(' To take it back: {}.', by_file.advice)
    end as message,
    by_file.is_finding as stops_list,
    by_file.is_finding as stops_preview
from by_file
left join files as other_files on by_file.other_file_id = other_files.file_id
