-- Lists whose rows have not moved in the file are the same byte for byte: see moved_rows.py.
{% for table in ['lists', 'rating_history', 'rating_ledger', 'game_verdicts', 'fees'] %}
    select
        '{{ table }}' as table_name,
        list_id
    from (
        select
            list_id,
            sum(hash(*columns(*))) as row_hashes
        from {{ last_release(table) }}
        where list_id >= {{ first_compared_list(table) }}
        group by list_id
        union all
        select
            list_id,
            -sum(hash(*columns(*))) as row_hashes
        from {{ ref(table) }}
        where list_id between {{ first_compared_list(table) }} and {{ published_through() }}
        group by list_id
    ) as both_releases
    group by list_id
    having sum(row_hashes) != 0
    {{ 'union all' if not loop.last }}
{% endfor %}
