{# Seeds and unit tests have the series of the project's vars, whatever the warehouse's is. #}
{% macro on_made_up_rows() %}
    {{ return(target.name == 'dev' or model.resource_type == 'unit_test') }}
{% endmacro %}

{# Whether the series is under that regulation. As a constant, it makes the other branch free. #}
{% macro under(regulation) -%}
    {% set own = "'" ~ var('seeds_regulation') ~ "'" if on_made_up_rows()
        else 'working.regulation()' -%}
    ({{ own }} = '{{ regulation }}')
{%- endmacro %}

{# The day that decides a whole tournament's list: Art. 2.2, or FIDE 7.1.3 and 9.1. #}
{% macro list_day(tournament, rules) -%}
    case
        when {{ under('fide') }} then greatest(
            {{ tournament }}.end_date + {{ rules }}.closing_days - 1, {{ tournament }}.reported_on
        )
        else {{ tournament }}.end_date
    end
{%- endmacro %}

{# Whether an event is too long to be rated whole: FIDE 4.1. #}
{% macro is_rated_in_parts(tournament, rules) -%}
    (
        {{ under('fide') }}
        and {{ tournament }}.end_date - {{ tournament }}.start_date >= {{ rules }}.max_event_days
    )
{%- endmacro %}

{# The last day on which results are in time: Art. 5.3, or FIDE 9.1. #}
{% macro results_due(tournament, rules) -%}
    case
        when {{ under('fide') }}
            then last_day({{ tournament }}.end_date + {{ rules }}.month_end_days + 1)
        else {{ tournament }}.end_date + {{ rules }}.reporting_days
    end
{%- endmacro %}

{# Whether a clock is one of this series: Art. 5.2, or FIDE 1. #}
{% macro fits_series(minutes, rules) -%}
    (
        {{ minutes }} >= {{ rules }}.min_minutes_to_move_60
        and (not {{ under('fide') }} or {{ minutes }} <= {{ rules }}.max_minutes_to_move_60)
    )
{%- endmacro %}

{# The article that a game's points are booked under. #}
{% macro game_article(is_minimum_gain) -%}
    case when {{ under('fide') }} then '8.3.2' when {{ is_minimum_gain }} then '10.3' else '10.2' end
{%- endmacro %}

{# The rows of the opening table that belong to this series. #}
{% macro opening_rows() -%}
    (
        select loaded.* from {{ source('raw', 'opening') }} as loaded
        inner join {{ source('working', 'run') }} as run
            on coalesce(loaded.series, run.first_series) = run.series
    )
{%- endmacro %}
