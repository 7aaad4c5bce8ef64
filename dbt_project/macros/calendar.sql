{# Art. 2.2: the list whose period holds a day. #}
{% macro list_holding(day) -%}
    strftime(date_trunc('month', {{ day }}) + to_months(1 + month({{ day }})::integer % 2), '%Y-%m')
{%- endmacro %}

{% macro next_list(list_id) -%}
    {{ list_holding('(' ~ list_id ~ " || '-01')::date") }}
{%- endmacro %}

{% macro period_start(list_id) -%}
    (({{ list_id }} || '-01')::date - interval 2 month)::date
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
