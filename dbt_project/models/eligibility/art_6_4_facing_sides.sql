with ratings as materialized (
    select * from {{ ref('art_6_4_recognised_ratings') }}
)

select
    sides.*,
    player.member_code,
    player.status,
    player.rating,
    opponent.rating as opponent_rating,
    opponent.rating_source as opponent_rating_source,
    tournaments.kind,
    verdicts.status = 'accepted' as is_accepted,
    -- Art. 6.4: a foreign tournament counts only for the member who announced it.
    tournaments.kind != 'foreign' or coalesce(tournaments.member_code = player.member_code, false)
        as is_announced_for_player
from {{ ref('art_6_1_sides') }} as sides
inner join ratings as player on sides.participant_id = player.participant_id
inner join ratings as opponent on sides.opponent_id = opponent.participant_id
inner join {{ source('period', 'tournaments') }} as tournaments
    on sides.tournament_id = tournaments.tournament_id
inner join {{ source('period', 'verdicts') }} as verdicts
    on sides.tournament_id = verdicts.tournament_id
