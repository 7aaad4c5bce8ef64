with games as (
    select
        *,
        -- Art. 6.1: neither a forfeit nor a game marked as not to be rated is played.
        is_to_be_rated and result in ('1-0', '0-1', '1/2-1/2') as is_played,
        case result when '1-0' then 2 when '1/2-1/2' then 1 when '0-1' then 0 end
            as white_half_points
    from {{ source('period', 'games') }}
    -- One person on both sides is a fault of the report, and no game.
    where white_id != black_id
)

select
    games.game_id,
    games.round,
    games.played_on,
    games.is_played,
    colours.is_white,
    case when colours.is_white then games.white_id else games.black_id end as participant_id,
    case when colours.is_white then games.black_id else games.white_id end as opponent_id,
    case
        when colours.is_white then games.white_half_points else 2 - games.white_half_points
    end as half_points
from games
cross join (values (true), (false)) as colours (is_white)
