{{ config(materialized='ephemeral') }}

with withdrawals as (
    select * from {{ ref('stg_withdrawals') }}
    where revocation_key is null
),

withdrawn_rows as (
    select * from {{ ref('stg_withdrawn_rows') }}
),

unfounded as (
    select * from {{ ref('unfounded_entries') }}
),

effective as (
    select unnest(decision_ids) as decision_id from withdrawn_rows
    union
    select decision_id from {{ ref('stg_withdrawn_files') }}
    union
    select decision_id from {{ ref('stg_withdrawn_reports') }}
    union
    select withdrawn_by as decision_id from unfounded
    union
    select decision_id from {{ source('sealed', 'decisions') }}
    where list_id <= {{ published_through() }}
),

idle as (
    select
        withdrawals.decision_id as subject,
        format(
            'Decision {} (withdraw) takes nothing back: "{}" names no loaded row, or not exactly '
            || 'one loaded file. Mend its value, or revoke it.',
            withdrawals.decision_id, withdrawals.value
        ) as message
    from withdrawals
    anti join effective on withdrawals.decision_id = effective.decision_id
),

refused as (
    select
        decision_id as subject,
        case min(table_name)
            when 'decisions'
                then
                    'Decision {1} cannot withdraw {0}: that version has taken effect, or it '
                    || 'undoes another decision. Revoke it, or file that other one anew.'
            when 'opening'
                then
                    'A published list rests on {0}, so decision {1} cannot withdraw it. '
                    || 'An adjust decision can make up for a wrong rating.'
            else
                'A published list rests on {0}, so decision {1} cannot withdraw it. '
                || 'A merge or a member_until takes a code out of use.'
        end as wording,
        format(wording, min(table_name || ':' || row_key), decision_id) as message
    from withdrawn_rows
    where outcome = 'refused'
    group by decision_id
),

-- What a list has booked back is not booked once more.
not_restored as (
    select
        revoked.decision_id as subject,
        format(
            'Decision {} (withdraw) is revoked, but list {} has booked back the decisions or the '
            || 'entry that it took away. File those decisions again under new ids.',
            revoked.decision_id, min(taken.list_id)
        ) as message
    from {{ ref('stg_withdrawals') }} as revoked
    inner join {{ source('sealed', 'decisions') }} as taken
        on revoked.decision_id = taken.decision_id and taken.lapsed_because is null
    where revoked.revocation_key is not null and taken.list_id <= {{ published_through() }}
    group by revoked.decision_id
),

-- A file of another name says what was withdrawn. It may be meant this time.
sent_again as (
    select
        withdrawn.decision_id,
        files.path,
        files.load_id > withdrawals.load_id as is_later
    from (
        select
            decision_id,
            file_id
        from withdrawn_rows
        union
        select
            withdrawn_reports.decision_id,
            reports.file_id
        from {{ ref('stg_withdrawn_reports') }} as withdrawn_reports
        inner join {{ ref('stg_claimed_reports') }} as reports
            on withdrawn_reports.report_id = reports.report_id
    ) as withdrawn
    inner join withdrawals on withdrawn.decision_id = withdrawals.decision_id
    inner join {{ ref('stg_files') }} as files on withdrawn.file_id = files.file_id
),

overruled as (
    select
        decision_id || '|' || path as subject,
        format(
            '{} says again what decision {} took back, so that does not count. '
            || 'If it is meant now, revoke the decision.',
            path, decision_id
        ) as message
    from sent_again
    group by decision_id, path
    having bool_and(is_later)
),

failed as (
    select * from overruled
    union all by name
    select * from idle
    union all by name
    select * exclude (wording) from refused
    union all by name
    select * from not_restored
)

select
    'withdrawal_failed' as kind,
    null as member_code,
    subject,
    message,
    true as stops_list,
    false as stops_preview
from failed
union all
select
    'second_thought' as kind,
    member_code,
    list_id as subject,
    format(
        'Member {0} entered list {1} at {2} by a foreign rating that the tables no longer give '
        || 'them. To take the entry back: withdraw "entry:{0}".',
        member_code, list_id, rating
    ) as message,
    true as stops_list,
    false as stops_preview
from unfounded
where withdrawn_by is null
