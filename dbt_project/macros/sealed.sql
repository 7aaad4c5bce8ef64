{# A sealed table's rows for each period as last run, corrections included. #}
{% macro as_last_sealed(table) -%}
    select * from {{ table }}
    where (period_id, list_id) in (
        select (period_id, max(list_id)) from {{ source('sealed', 'periods') }} group by period_id
    )
{%- endmacro %}

{# The same as far as it is published, whatever drafts there are. #}
{% macro as_last_published(table) -%}
    select * from {{ table }}
    where (period_id, list_id) in (
        select (period_id, max(list_id)) from {{ source('sealed', 'periods') }}
        where list_id <= {{ published_through() }}
        group by period_id
    )
{%- endmacro %}

{# In a home it is a constant, by which DuckDB skips the other lists' rows unread. #}
{% macro published_through() -%}
    {% set run = source('working', 'run') -%}
    {{ '(select published_through from ' ~ run ~ ')' if on_made_up_rows()
        else 'working.published_through()' }}
{%- endmacro %}

{% macro points(hundredths) -%}
    ({{ hundredths }} * 0.01)::decimal(12, 2)
{%- endmacro %}

{# The lists that are published, each with the last load that it was made from. #}
{% macro published_lists() -%}
    select list_id, is_opening, loaded_through from {{ source('sealed', 'periods') }}
    where list_id = period_id and list_id <= {{ published_through() }}
{%- endmacro %}

{% macro loaded_for_last_list() -%}
    (select coalesce(max(loaded_through), 0) from ({{ published_lists() }}) as published)
{%- endmacro %}
