{#
    DuckDB replaces a view or table in one transaction. dbt's own way, with a second name, two
    renames and a drop, takes several times as long as building most of our models. These two
    enforce contracts, but run no hooks or grants.
#}
{% materialization view, adapter='duckdb' -%}
    {{ return(replace_in_place('view')) }}
{%- endmaterialization %}

{% materialization table, adapter='duckdb' -%}
    {{ return(replace_in_place('table')) }}
{%- endmaterialization %}

{% macro replace_in_place(type) -%}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and existing.type != type %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {% call statement('main') -%}
        create or replace {{ type }} {{ this }} as (
            {{ sql }}
        )
    {%- endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type=type)]}) }}
{%- endmacro %}
