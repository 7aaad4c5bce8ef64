select
    entrants.entrant_id,
    entrants.tournament_id,
    entrants.member_code,
    entrants.rating_holder,
    ratings.rating,
    ratings.rating_source
from {{ source('period', 'entrants') }} as entrants
inner join {{ source('period', 'ratings') }} as ratings
    on entrants.participant_id = ratings.participant_id
