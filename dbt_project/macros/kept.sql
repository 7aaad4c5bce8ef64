{#
    A kept model is a table that lasts from run to run. Its rows belong to units, such as reports.
    A model of its inputs gives each unit a stamp: a hash of all that the unit's rows are made from.
    A unit is new if its stamp is not the one that its rows were stored with.
#}
{% macro kept(inputs, unit=none) -%}
    {{ config(materialized='stored', meta={'inputs': inputs, 'unit': unit}) }}
    -- Kept by {{ inputs if model.resource_type == 'unit_test' else ref(inputs) }}
{%- endmacro %}

{# The filter of a kept model. Outside a home, nothing is kept. #}
{% macro is_new(unit) -%}
    {% if target.name == 'home' and not on_made_up_rows() -%}
        {{ unit }} in (select changed.unit from stamps.changed as changed)
    {%- else -%}
        true
    {%- endif %}
{%- endmacro %}

{# A stamp for a group of rows, whatever their order. #}
{% macro stamp_of(columns) -%}
    hash(sum(hash({{ columns }})))
{%- endmacro %}

{# dbt and warehouse/kept.py both run the next two. This one counts the new and the kept units. #}
{% macro find_new_units(name, inputs, has_table) -%}
    create {{ 'table if not exists' if has_table else 'or replace table' }} stamps.{{ name }} (
        unit ubigint, stamp ubigint
    );
    create or replace table stamps.changed as
    select unit, present.stamp from {{ inputs }} as present
    full join stamps.{{ name }} as stored using (unit)
    where present.stamp is distinct from stored.stamp;
    select
        (select count(*) from stamps.changed),
        (select count(*) from stamps.{{ name }} anti join stamps.changed using (unit))
{%- endmacro %}

{% macro store_new_units(name, relation, unit, query, keeps_any) -%}
    {% if keeps_any -%}
        delete from {{ relation }} where {{ unit }} in (select unit from stamps.changed);
        insert into {{ relation }} by name from ({{ query }}
        );
        delete from stamps.{{ name }} where unit in (select unit from stamps.changed);
    {%- else -%}
        create or replace table {{ relation }} as {{ query }}
        ;
        create or replace table stamps.{{ name }} as from stamps.changed limit 0;
    {%- endif %}
    insert into stamps.{{ name }} from stamps.changed where stamp is not null
{%- endmacro %}
