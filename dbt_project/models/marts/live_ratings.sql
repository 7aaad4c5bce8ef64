select
    list_id,
    member_code,
    rating,
    games
from {{ source('working', 'live_ratings') }}
