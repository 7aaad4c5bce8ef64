{# For each table: what a row is about, and what it says of that. #}
{% set tables = {
    'members': ('member_code', register_columns() | join(', ')),
    'opening': (
        'member_code',
        'list_id, rating, peak, games, listed_since, last_game, status, qualifying_games, '
        ~ 'qualifying_score, qualifying_opponent_sum, k',
    ),
    'foreign_ratings': ('coalesce(member_code, fide_id::varchar)', 'source, valid_from, rating'),
    'tournaments': (
        'tournament_id',
        'name, start_date, end_date, announced_on, time_control, kind, system, software, '
        ~ 'fide_rules, minutes_to_move_60, reported_on, director, member_code, rated_by, '
        ~ 'results_file, rounds, arbiter, city',
    ),
    'decisions': ('decision_id', 'decided_on, action, member_code, tournament_id, value, series'),
    'appeals': (
        'appeal_id',
        'member_code, list_id, filed_on, decided_on, outcome, escalated_on, final_outcome, series',
    ),
} %}

{% set days = {
    'foreign_ratings': 'valid_from', 'tournaments': 'end_date', 'decisions': 'decided_on',
    'appeals': 'filed_on',
} %}

with files as (
    select * from {{ ref('stg_files') }}
),

fide_lists as (
    select file_id from files
    where format = 'fide_list'
),

loaded as (
    {% for table, (key, content) in tables.items() %}
        select
            file_id,
            line,
            {{ key_of(key) }} as short_key,
            {% if table == 'foreign_ratings' -%}
                concat_ws('/', short_key, source, valid_from) as row_key,
            {% else -%}
                short_key as row_key,
            {% endif -%}
            hash({{ content }}) as content,
            {{ days.get(table, 'null::date') }} as day
        from {{ opening_rows() if table == 'opening' else source('raw', table) }}
        {% if table == 'foreign_ratings' -%}
            -- FIDE's lists are long, and nobody mends a row in them.
            where file_id not in (select fide_lists.file_id from fide_lists)
        {% endif -%}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    loaded.*,
    {{ row_position('loaded') }} as row_position,
    files.kind as table_name,
    files.load_id,
    files.sha256
from loaded
inner join files on loaded.file_id = files.file_id
