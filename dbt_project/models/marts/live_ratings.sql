select
    list_id,
    member_code,
    rating,
    games
from {{ source('draft', 'live_ratings') }}
