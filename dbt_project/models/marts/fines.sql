select
    list_id,
    decision_id,
    tournament_id,
    billed_to,
    {{ points('centimes') }} as amount_chf
from {{ source('sealed', 'fines') }}
