{% set keys = {
    'lists': ['list_id'],
    'rating_history': ['list_id', 'member_code'],
    'fees': ['fee_id'],
    'games': ['game_id'],
    'tournaments': ['tournament_id', "coalesce(list_id, '')"],
    'players': ['member_code'],
    'appeals': ['appeal_id'],
    'review_items': ['item_id'],
    'live_ratings': ['member_code'],
} %}

{% for table, key in keys.items() %}
    select
        '{{ table }}' as table_name,
        concat_ws(', ', {{ key | join(', ') }}) as key_value,
        count(*) as copies
    from {{ source('candidate', table) }}
    {% if table == 'rating_history' -%}
        -- A key holds its list, and the published lists were audited in their day.
        where (list_id <= {{ published_through() }}) is not true
    {% endif -%}
    group by {{ key | join(', ') }}
    having count(*) > 1 or {{ key | join(' is null or ') }} is null
    {{ 'union all' if not loop.last }}
{% endfor %}
