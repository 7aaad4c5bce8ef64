with changed as (
    select
        *,
        list_filter(decisions, lambda one: one['is_ruling'])[1]['id'] as ruling_id
    from {{ ref('rerun_tournaments') }}
    where (status_before, reason_before) is distinct from (status, reason)
)

select
    list_id,
    period_id as corrects_list_id,
    tournament_id,
    status_before,
    reason_before,
    coalesce(status, 'withdrawn') as status_after,
    reason as reason_after,
    case
        when ruling_id is not null then ruling_id
        when announcement_file is null or status is null
            then coalesce(results_decision_id, decisions[1]['id'])
    end as decision_id,
    case
        when ruling_id is null and status is not null then coalesce(announcement_file, results_file)
    end as file
from changed
