with raised as (
    {% for model in [
        'review_decisions', 'review_late_changes', 'review_participants', 'review_tournaments',
        'review_reports', 'review_register', 'review_dates',
    ] %}
        select * from {{ ref(model) }}
        union all by name
    {% endfor %}
    select * exclude (item_id) from {{ source('working', 'second_thoughts') }}
    union all by name
    select * from {{ source('working', 'notices') }}
    union all by name
    select * exclude (list_id) from {{ source('sealed', 'notices') }}
),

items as (
    select
        {{ review_item_id() }} as item_id,
        kind,
        member_code,
        tournament_id,
        min(message) as message
    from raised
    group by all
),

dismissed as (
    select distinct upper(value) as item_id
    from {{ ref('stg_decisions') }}
    where action = 'dismiss' and revoked_by is null
)

select
    items.*,
    dismissed.item_id is null as is_open
from items
left join dismissed on items.item_id = dismissed.item_id
