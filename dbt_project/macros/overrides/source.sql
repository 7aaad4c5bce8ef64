{#
    Python stores what some models select, and other models read that as a source. Naming the model
    behind each such table keeps the lineage whole. Placement reads `sealed` for what earlier runs
    published, so only what comes after the rating step depends on that.
#}
{% macro source(schema, table) -%}
    {% set is_fide = 'fide' in model.fqn %}
    {% set stored_from = {
        'working.report_verdicts': 'deliveries',
        'working.replaced_games': 'deliveries',
        'working.current_reports': 'deliveries',
        'working.games': 'placed_games',
        'working.tournaments': 'placed_tournaments',
        'working.pending': 'pending_tournaments',
        'working.second_thoughts': 'second_thoughts',
        'working.lists': 'rating_step',
        'working.live_ratings': 'rating_step',
        'working.notices': 'rating_step',
        'period.entrants': 'period_entrants',
        'period.participants': 'period_participants',
        'period.games': 'period_games',
        'period.tournaments': 'fide_events' if is_fide else 'period_tournaments',
        'period.foreign_ratings': 'period_foreign_ratings',
        'period.ratings': 'fide_8_3_start_ratings' if is_fide else 'art_6_4_recognised_ratings',
        'period.verdicts': 'fide_1_event_verdicts' if is_fide else 'art_5_2_tournament_verdicts',
        'period.estimates': 'art_6_2_usable_games',
        'period.counted': 'art_6_3_side_verdicts',
    } %}
    {% if not execute and model.resource_type != 'unit_test' %}
        {% set is_after_rating = schema == 'sealed' and model.fqn[1] in ('marts', 'home') %}
        {% set upstream = 'rating_step' if is_after_rating else stored_from.get(schema ~ '.' ~ table) %}
        {# unsettled_tournaments reads what the run before placed. #}
        {% if upstream and (model.name, table) != ('unsettled_tournaments', 'tournaments') %}
            {% do builtins.ref(upstream) %}
        {% endif %}
        {% if target.name == 'dev' %}
            {% do builtins.ref('seed_' ~ schema ~ '_' ~ table) %}
        {% endif %}
    {% endif %}
    {{ return(builtins.source(schema, table)) }}
{%- endmacro %}
