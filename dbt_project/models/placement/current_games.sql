with current_games as materialized (
    select
        games.*,
        -- Two independent halves of a hash, so that the colours count.
        xor(
            xor((white.id_seed >> 65)::bigint, (black.id_seed & 9223372036854775807)::bigint),
            games.round::bigint << 24
        ) as pairing_id
    from {{ ref('stg_games') }} as games
    inner join {{ ref('entrants') }} as white on games.white_entrant_id = white.entrant_id
    inner join {{ ref('entrants') }} as black on games.black_entrant_id = black.entrant_id
    semi join {{ source('working', 'report_verdicts') }} as verdicts
        on games.report_id = verdicts.report_id and verdicts.waits_because is null
    anti join {{ source('working', 'replaced_games') }} as replaced
        on games.row_id = replaced.row_id
    where {{ is_new('hash(games.tournament_id)') }}
),

repeated as (
    select pairing_id from current_games
    group by pairing_id
    having count(*) > 1
),

-- A file that gives no rounds may hold the same pairing several times.
repetitions as (
    select
        current_games.row_id,
        row_number() over (
            partition by current_games.pairing_id
            order by
                current_games.played_on,
                current_games.match,
                current_games.result,
                current_games.row_id
        ) - 1 as repetition
    from current_games
    semi join repeated on current_games.pairing_id = repeated.pairing_id
)

select
    xor(current_games.pairing_id, coalesce(repetitions.repetition, 0)) as game_id,
    current_games.* exclude (row_id, pairing_id)  -- noqa: RF02
from current_games
left join repetitions on current_games.row_id = repetitions.row_id
