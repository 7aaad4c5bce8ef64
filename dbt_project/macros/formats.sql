{# Whether the run behaves as that stored format does. A replay keeps to the original's. #}
{% macro since_format(version) -%}
    {% if target.name == 'dev' %}true{% else %}(working.run_format() >= {{ version }}){% endif %}
{%- endmacro %}
