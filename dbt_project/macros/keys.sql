{# Codes and ids are the same in any letter case, and spreadsheets drop their leading zeros. #}
{% macro key_of(column) -%}
    regexp_replace(upper({{ column }}), '^0+(\d+)$', '\1')
{%- endmacro %}

{# The last row loaded for each key. It keeps the first spelling, which sealed rows may hold. #}
{% macro latest_rows(table, id) -%}
    select
        * exclude ({{ id }}),
        {{ key_of(id) }} as row_key,
        first_value({{ id }}) over by_age as {{ id }},
        first_value(file_id) over by_age as first_file_id
    from {{ table }}
    window by_age as (partition by {{ key_of(id) }} order by file_id, line)
    qualify row_number() over (partition by {{ key_of(id) }} order by file_id desc, line desc) = 1
{%- endmacro %}
