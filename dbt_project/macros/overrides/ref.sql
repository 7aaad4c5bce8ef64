{# How a model is published: `frozen`, `present`, `view`, or not at all. #}
{% macro published_as(relation) -%}
    {% set node = graph.nodes.get('model.' ~ project_name ~ '.' ~ relation.identifier) if execute %}
    {{ return(node.config.meta.get('published') if node else none) }}
{%- endmacro %}

{# At the gate, a test of a published model reads the finished candidate release. #}
{% macro ref() -%}
    {% set relation = builtins.ref(*varargs, **kwargs) %}
    {% if target.name == 'home' and model.resource_type == 'test' and published_as(relation) %}
        {{ return(relation.replace_path(database='candidate', schema='main')) }}
    {% endif %}
    {{ return(relation) }}
{%- endmacro %}

{# A generic test of a frozen table reads its new lists. Earlier ones were audited in their day. #}
{% macro get_where_subquery(relation) -%}
    {% set filters = [config.get('where')] if config.get('where') else [] %}
    {% if target.name == 'home' and published_as(relation) == 'frozen' %}
        {% do filters.append('(list_id <= working.published_through()) is not true') %}
    {% endif %}
    {% if not filters %}
        {{ return(relation) }}
    {% endif %}
    {{ return('(select * from ' ~ relation ~ ' where (' ~ filters | join(') and (') ~ ')) as tested') }}
{%- endmacro %}
