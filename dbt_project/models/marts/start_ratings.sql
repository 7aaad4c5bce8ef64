select distinct
    list_id,
    tournament_id,
    member_code,
    own_rating as rating,
    k
from {{ source('sealed', 'sides') }}
where {{ under('fide') }} and verdict = 'rated' and period_id = list_id
