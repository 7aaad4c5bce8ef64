{#
    A table that is replaced in place, which takes dbt half the time of its own `table`. Of a kept
    model in a home, only the new units are: see macros/kept.sql.
#}
{% materialization stored, default %}
    {% set relation = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and not existing.is_table %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% if target.name == 'home' and config.meta_get('inputs') %}
        {% set inputs = ref(config.meta_get('inputs')) %}
        {% call statement('units', fetch_result=true) -%}
            {{ find_new_units(model.name, inputs, existing and existing.is_table) }}
        {%- endcall %}
        {% set new, kept = load_result('units').data[0] %}
        {% call statement('main') -%}
            {% if new or not kept -%}
                {{ store_new_units(model.name, relation, config.meta_get('unit'), sql, kept) }}
            {%- else -%}
                select 'nothing is new'
            {%- endif %}
        {%- endcall %}
    {% else %}
        {% call statement('main') -%}
            create or replace table {{ relation }} as {{ sql }}
        {%- endcall %}
    {% endif %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
