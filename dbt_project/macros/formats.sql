{# Whether the run behaves as that stored format does. A replay keeps to the original's. #}
{% macro since_format(version) -%}
    {% if on_made_up_rows() %}true{% else %}(working.run_format() >= {{ version }}){% endif %}
{%- endmacro %}
