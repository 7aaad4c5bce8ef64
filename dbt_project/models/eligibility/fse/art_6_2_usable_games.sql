select
    participant_id,
    opponent_id,
    half_points,
    opponent_rating
from {{ ref('art_6_4_facing_sides') }}
where
    -- An unlisted member may be rated in one tournament of the period and not yet in another.
    (rating is null or status = 'unlisted')
    and is_played
    and is_accepted
    and is_announced_for_player
    -- Art. 6.3: in the federation's own tournaments, an opponent's estimate will do.
    and (opponent_rating is not null or kind = 'federation')
