{# The series' calendar is that of ratingcore/lists.py, and this is all that SQL needs of it. #}
{% macro period_months() -%}
    {{ var('seeds_period_months') if on_made_up_rows() else 'working.period_months()' }}
{%- endmacro %}

{# The list whose period holds a day. #}
{% macro list_holding(day) -%}
    strftime(
        date_trunc('month', {{ day }})
        + to_months({{ period_months() }} - (month({{ day }})::integer - 1) % {{ period_months() }}),
        '%Y-%m'
    )
{%- endmacro %}

{% macro next_list(list_id) -%}
    {{ list_holding('(' ~ list_id ~ " || '-01')::date") }}
{%- endmacro %}

{% macro period_start(list_id) -%}
    (({{ list_id }} || '-01')::date - to_months({{ period_months() }}))::date
{%- endmacro %}

{% macro period_end(list_id) -%}
    (({{ list_id }} || '-01')::date - 1)
{%- endmacro %}

{# The list whose period is being rated. As a variable, it lets DuckDB skip the other periods. #}
{% macro period_id() -%}
    {% if target.name == 'home' -%}
        getvariable('period_id')::varchar
    {%- else -%}
        (select list_id from {{ source('period', 'rulebook') }})
    {%- endif %}
{%- endmacro %}
