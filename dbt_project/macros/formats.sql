{# Whether the run behaves as that stored format does. A replay keeps to the original's. #}
{% macro since_format(version) -%}
    (draft.run_format() >= {{ version }})
{%- endmacro %}
