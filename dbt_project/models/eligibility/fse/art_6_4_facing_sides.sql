with players as (
    select
        ratings.*,
        tournaments.kind,
        verdicts.status = 'accepted' as is_accepted,
        -- Art. 6.4: a foreign tournament counts only for the member who announced it.
        tournaments.kind != 'foreign'
        or coalesce(tournaments.member_code = ratings.member_code, false) as is_announced_for_player
    from {{ source('period', 'ratings') }} as ratings
    inner join {{ source('period', 'tournaments') }} as tournaments
        on ratings.tournament_id = tournaments.tournament_id
    inner join {{ source('period', 'verdicts') }} as verdicts
        on ratings.tournament_id = verdicts.tournament_id
)

select
    sides.*,
    players.tournament_id,
    players.member_code,
    players.status,
    players.rating,
    players.kind,
    players.is_accepted,
    players.is_announced_for_player,
    opponents.rating as opponent_rating,
    opponents.rating_source as opponent_rating_source
from {{ ref('game_sides') }} as sides
inner join players on sides.participant_id = players.participant_id
inner join {{ source('period', 'ratings') }} as opponents
    on sides.opponent_id = opponents.participant_id
