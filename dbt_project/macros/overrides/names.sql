{# A layer's schema has the layer's plain name, since the rating step reads its views. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or target.schema }}
{%- endmacro %}

{# The seed seed_raw_members is the table raw.members. #}
{% macro generate_alias_name(custom_alias_name=none, node=none) -%}
    {% set is_seed = node.resource_type == 'seed' -%}
    {{ custom_alias_name or (node.name.split('_', 2)[-1] if is_seed else node.name) }}
{%- endmacro %}
