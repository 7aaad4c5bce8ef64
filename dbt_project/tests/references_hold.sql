{% set references = [
    ('rating_history', 'list_id', 'lists', 'list_id'),
    ('rating_history', 'member_code', 'players', 'member_code'),
    ('rating_ledger', 'list_id', 'lists', 'list_id'),
    ('rating_ledger', 'member_code', 'players', 'member_code'),
    ('rating_ledger', 'corrects_list_id', 'lists', 'list_id'),
    ('game_verdicts', 'tournament_id', 'tournaments', 'tournament_id'),
    ('game_verdicts', 'member_code', 'players', 'member_code'),
    ('fees', 'list_id', 'lists', 'list_id'),
    ('fees', 'tournament_id', 'tournaments', 'tournament_id'),
    ('games', 'list_id', 'lists', 'list_id'),
] %}

{% for table, column, target, key in references %}
    select
        '{{ table }}.{{ column }}' as reference,
        audited.{{ column }} as missing_value
    from (select distinct {{ column }} from ({{ new_rows(table) }}) as added) as audited
    anti join {{ source('candidate', target) }} as known on audited.{{ column }} = known.{{ key }}
    where audited.{{ column }} is not null
    {{ 'union all' if not loop.last }}
{% endfor %}
