-- The step itself is Python. This model stands for it in the lineage, after all that it reads.
{% for model in [
    'stg_opening', 'first_rated_list', 'changed_tournaments', 'period_decisions',
    'art_3_4_entry_ratings', 'art_4_2_returning_members', 'unrated_participants',
    'art_6_3_side_verdicts', 'pairing_faults', 'art_8_2_unreported_tournaments',
    'penalty_accounts', 'billable_tournaments', 'judged_tournaments', 'judged_entrants',
    'fide_official_changes', 'fide_peaks', 'fide_carried_ratings', 'fide_3_1_long_days',
    'fide_8_side_verdicts', 'fide_opening',
] -%}
-- depends_on: {{ ref(model) }}
{% endfor %}
select
    list_id,
    period_id,
    is_opening
from {{ source('sealed', 'periods') }}
