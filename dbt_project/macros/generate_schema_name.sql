{# A layer's schema has the layer's plain name, since the rating step reads its views. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}
