{% for table in ['lists', 'rating_history', 'rating_ledger', 'game_verdicts', 'fees'] %}
    select
        '{{ table }}' as table_name,
        list_id
    from (
        select
            list_id,
            hash(*columns(*))::hugeint as row_hash
        from {{ source('parent', table) }}
        union all
        select
            list_id,
            -hash(*columns(*))::hugeint as row_hash
        from {{ source('candidate', table) }}
        where list_id <= {{ published_through() }}
    ) as both_releases
    group by list_id
    having sum(row_hash) != 0
    {{ 'union all' if not loop.last }}
{% endfor %}
