select
    list_id || '/' || row_number() over (
        partition by list_id order by period_id, tournament_id, billed_to
    ) as fee_id,
    list_id,
    tournament_id,
    billed_to,
    player_games,
    {{ points('centimes') }} as amount_chf,
    nullif(period_id, list_id) as corrects_list_id
from {{ source('sealed', 'fees') }}
