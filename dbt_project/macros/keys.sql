{# Codes and ids are the same in any letter case, and spreadsheets drop their leading zeros. #}
{% macro key_of(column) -%}
    regexp_replace(upper({{ column }}), '^0+(\d+)$', '\1')
{%- endmacro %}

{# The id comes from what the item is about, so it survives a rebuild and can be dismissed. #}
{% macro review_item_id() -%}
    'R' || upper(md5(concat(kind, '|', member_code, '|', tournament_id, '|', subject))[1:10])
{%- endmacro %}

{# A way of writing a player. The same few recur in report after report. #}
{% macro identity_id(entrant) -%}
    hash(
        {{ entrant }}.code, {{ entrant }}.name, {{ entrant }}.fide_id, {{ entrant }}.birth_year,
        {{ entrant }}.number is not null
    )
{%- endmacro %}
