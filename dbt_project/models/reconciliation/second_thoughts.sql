with found as (
    {% for model in [
        'row_findings', 'result_findings', 'trip_findings', 'withdrawal_findings',
        'register_findings',
    ] %}
        select * from {{ ref(model) }}
        {{ 'union all by name' if not loop.last }}
    {% endfor %}
)

select
    {{ review_item_id() }} as item_id,
    kind,
    member_code,
    tournament_id,
    subject,
    min(message) as message,
    bool_or(stops_list) as stops_list,
    bool_or(stops_preview) as stops_preview
from found
group by all
