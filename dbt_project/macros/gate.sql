{# A frozen table as the release before has it, less a list that is being superseded. #}
{% macro last_release(table) -%}
    {% set model = ref(table) %}
    {%- if target.name == 'home' -%}
        (select * from parent.main.{{ table }} where list_id <= {{ published_through() }})
    {%- else -%}
        (select * from {{ model }} where list_id <= {{ published_through() }})
    {%- endif %}
{%- endmacro %}

{% macro first_compared_list(table) -%}
    {{ "working.first_compared_list('" ~ table ~ "')" if target.name == 'home' else "''" }}
{%- endmacro %}

{# A candidate table's rows in the lists that it adds. Earlier ones were audited in their day. #}
{% macro new_rows(table) -%}
    select * from {{ ref(table) }} where list_id > {{ published_through() }}
{%- endmacro %}

{# The same with the rules of each row's period beside it. #}
{% macro new_rows_with_rules(table) -%}
    select audited.*, rules.* exclude (list_id)
    from ({{ new_rows(table) }}) as audited
    inner join (
        select lists.list_id, rulebooks.*
        from {{ ref('lists') }} as lists
        asof join {{ source('working', 'rulebooks') }} as rulebooks
            on lists.period_start >= rulebooks.valid_from
    ) as rules on audited.list_id = rules.list_id
{%- endmacro %}

{#
    The first list in which `amount` does not add up to zero for every key. One weighted sum a list
    finds it in a single pass, so that millions of rows are grouped by key only if one is wrong.
    Every list sorts before 'none', and DuckDB skips rows by that, as it would not by a null.
#}
{% macro first_unbalanced_list(rows, key, amount) -%}
    select coalesce(min(list_id), 'none') from (
        select list_id from {{ rows }} as weighed
        group by list_id
        having
            sum((hash({{ key }}) >> 24)::bigint * {{ amount }}) != 0
            or count({{ amount }}) < count(*)
    ) as unbalanced
{%- endmacro %}
