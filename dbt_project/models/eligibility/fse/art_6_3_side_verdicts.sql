with sides as (
    select
        sides.*,
        estimates.estimate,
        sides.opponent_rating is not null as is_opponent_recognised,
        estimates.estimate is not null as is_opponent_estimated
    from {{ ref('art_6_4_facing_sides') }} as sides
    left join {{ source('period', 'estimates') }} as estimates
        on sides.opponent_id = estimates.participant_id
    where sides.member_code is not null
),

judged as (
    select
        *,
        case
            -- Art. 5.2
            when not is_accepted then 'tournament_not_accepted'
            -- Art. 6.1
            when not is_played then 'forfeit'
            -- Art. 6.4
            when not is_announced_for_player then 'not_announced_for_player'
            -- Art. 6.2, and 6.4 for foreign tournaments
            when
                status = 'listed'
                and (is_opponent_recognised or is_opponent_estimated and kind != 'foreign')
                then 'rated'
            -- Art. 6.3
            when
                status = 'unlisted'
                and (is_opponent_recognised or is_opponent_estimated and kind = 'federation')
                then 'qualifying'
            else 'opponent_unrated'
        end as verdict,
        verdict in ('rated', 'qualifying') as is_counted
    from sides
)

select
    game_id,
    tournament_id,
    round,
    played_on,
    member_code,
    verdict,
    half_points,
    case when is_counted then coalesce(opponent_rating, estimate) end as opponent_rating,
    case when is_counted then coalesce(opponent_rating_source, 'estimate') end
        as opponent_rating_source
from judged
