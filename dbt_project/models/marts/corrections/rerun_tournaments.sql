{% set announcement = [
    'kind', 'system', 'software', 'fide_rules', 'minutes_to_move_60', 'start_date', 'end_date',
    'announced_on', 'member_code', 'rated_by', 'rounds', 'first_control_moves',
] %}

with decisions as (
    select * from {{ ref('stg_decisions') }}
),

compared as materialized (
    select
        reruns.*,
        earlier.tournament_id,
        earlier.status as status_before,
        earlier.reason as reason_before,
        later.status,
        later.reason,
        list_filter(later.report_ids, lambda id: id not in earlier.report_ids) as new_report_ids,
        list_filter(earlier.report_ids, lambda id: (id in later.report_ids) is not true)
            as old_report_ids,
        list_filter(later.decision_ids, lambda id: id not in earlier.decision_ids) as new_ids,
        list_filter(earlier.decision_ids, lambda id: id not in later.decision_ids) as old_ids,
        (
            {% for column in announcement %}
                earlier.{{ column }} is distinct from later.{{ column }}
                {{ 'or' if not loop.last }}
            {% endfor %}
        ) as is_announced_otherwise
    from {{ ref('reruns') }} as reruns
    inner join {{ source('sealed', 'tournaments') }} as earlier
        on reruns.period_id = earlier.period_id and reruns.previous_list_id = earlier.list_id
    left join {{ source('sealed', 'tournaments') }} as later
        on
            reruns.period_id = later.period_id
            and reruns.list_id = later.list_id
            and earlier.tournament_id = later.tournament_id
),

-- A decision that has gone is named by its revocation.
decided as (
    select
        compared.period_id,
        compared.list_id,
        compared.tournament_id,
        list({
            'id': if(
                decisions.decision_id in compared.new_ids,
                decisions.decision_id,
                coalesce(decisions.revoked_by, decisions.decision_id)
            ),
            'member_code': decisions.member_code,
            'is_ruling': decisions.action not in ('link', 'estimate')
        } order by decisions.decision_id in compared.old_ids, decisions.precedence desc) as changes
    from compared
    inner join decisions
        on list_contains(compared.new_ids || compared.old_ids, decisions.decision_id)
    group by all
),

withdrawn as (
    select
        compared.period_id,
        compared.list_id,
        compared.tournament_id,
        max(reports.decision_id) as decision_id
    from compared
    inner join {{ ref('stg_withdrawn_reports') }} as reports
        on compared.tournament_id = reports.tournament_id
    inner join decisions on reports.decision_id = decisions.decision_id
    where
        reports.report_id in compared.old_report_ids
        and decisions.first_load_id <= compared.loaded_through
    group by all
),

confirmed as (
    select
        compared.period_id,
        compared.list_id,
        compared.tournament_id,
        max(decisions.decision_id) as decision_id
    from compared
    inner join decisions on compared.tournament_id = decisions.tournament_id
    where
        decisions.action = 'confirm'
        and decisions.first_load_id > compared.previously_loaded_through
        and decisions.first_load_id <= compared.loaded_through
    group by all
),

announcements as (
    select
        files.path,
        files.load_id,
        files.file_id,
        tournaments.tournament_id
    from {{ source('raw', 'tournaments') }} as announced
    inner join {{ source('raw', 'files') }} as files on announced.file_id = files.file_id
    inner join {{ ref('stg_tournaments') }} as tournaments
        on {{ key_of('announced.tournament_id') }} = tournaments.tournament_key
)

select
    compared.period_id,
    compared.list_id,
    compared.tournament_id,
    compared.status_before,
    compared.reason_before,
    compared.status,
    compared.reason,
    coalesce(decided.changes, []) as decisions,
    coalesce(withdrawn.decision_id, confirmed.decision_id) as results_decision_id,
    (
        select arg_max(reports.path, reports.report_id)
        from {{ ref('stg_claimed_reports') }} as reports
        where
            reports.tournament_id = compared.tournament_id
            and reports.report_id in compared.new_report_ids
    ) as results_file,
    (
        select arg_max(announcements.path, announcements.file_id) from announcements
        where
            announcements.tournament_id = compared.tournament_id
            and announcements.load_id <= compared.loaded_through
            and compared.is_announced_otherwise
    ) as announcement_file
from compared
{% for cause in ['decided', 'withdrawn', 'confirmed'] -%}
    left join {{ cause }}
        on
            compared.period_id = {{ cause }}.period_id
            and compared.list_id = {{ cause }}.list_id
            and compared.tournament_id = {{ cause }}.tournament_id
{% endfor %}
