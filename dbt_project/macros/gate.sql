{# A candidate table's rows in the lists that it adds. Earlier ones were audited in their day. #}
{% macro new_rows(table) -%}
    select * from {{ source('candidate', table) }} where list_id > {{ published_through() }}
{%- endmacro %}

{# The same with the rules of each row's period beside it. #}
{% macro new_rows_with_rules(table) -%}
    select audited.*, rules.* exclude (list_id)
    from ({{ new_rows(table) }}) as audited
    inner join (
        select lists.list_id, rulebooks.*
        from {{ source('candidate', 'lists') }} as lists
        asof join {{ source('draft', 'rulebooks') }} as rulebooks
            on lists.period_start >= rulebooks.valid_from
    ) as rules on audited.list_id = rules.list_id
{%- endmacro %}

{#
    The lists in which `amount` does not add up to zero for every key. One weighted sum a list finds
    them in a single pass, so that millions of rows are grouped by their key only if one is wrong.
#}
{% macro unbalanced_lists(rows, key, amount) -%}
    select list_id from {{ rows }} as weighed
    group by list_id
    having sum((hash({{ key }}) >> 24)::bigint * {{ amount }}) != 0 or count({{ amount }}) < count(*)
{%- endmacro %}
