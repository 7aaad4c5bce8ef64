with repeated as (
    select
        participant_id,
        round,
        count(*) as games
    from {{ ref('game_sides') }}
    where is_played and round > 0
    group by participant_id, round
    -- Two games against one opponent with the colours reversed are a double round, and in order.
    having
        count(*) > 1
        and not (count(*) = 2 and count_if(is_white) = 1 and min(opponent_id) = max(opponent_id))
),

faults as (
    select
        'plays_twice' as kind,
        participant_id,
        round,
        games
    from repeated
    union all
    select
        'plays_self' as kind,
        white_id as participant_id,
        round,
        1 as games
    from {{ source('period', 'games') }}
    where white_id = black_id
)

select
    faults.kind,
    participants.member_code,
    participants.tournament_id,
    faults.round,
    faults.games
from faults
inner join {{ source('period', 'participants') }} as participants
    on faults.participant_id = participants.participant_id
