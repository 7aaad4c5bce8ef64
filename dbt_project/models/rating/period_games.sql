select
    games.game_id,
    games.round,
    games.played_on,
    white.participant_id as white_id,
    black.participant_id as black_id,
    games.result,
    games.is_to_be_rated
from {{ source('working', 'games') }} as games
inner join {{ source('period', 'entrants') }} as white on games.white_entrant_id = white.entrant_id
inner join {{ source('period', 'entrants') }} as black on games.black_entrant_id = black.entrant_id
where games.list_id = {{ period_id() }}
