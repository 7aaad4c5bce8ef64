select
    list_id,
    game_id,
    tournament_id,
    round,
    member_code,
    verdict,
    (half_points * 0.5)::decimal(2, 1) as score,
    opponent_rating,
    opponent_rating_source
from {{ source('sealed', 'sides') }}
where period_id = list_id
