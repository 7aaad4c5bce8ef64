with standing as materialized (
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
    semi join {{ source('draft', 'report_verdicts') }} as verdicts
        on games.report_id = verdicts.report_id and verdicts.waits_because is null
    anti join {{ source('draft', 'kept_reports') }} as kept on games.report_id = kept.report_id
    anti join {{ source('draft', 'replaced_games') }} as replaced on games.row_id = replaced.row_id
),

repeated as (
    select pairing_id from standing
    group by pairing_id
    having count(*) > 1
),

-- A file that gives no rounds may hold the same pairing several times.
repetitions as (
    select
        standing.row_id,
        row_number() over (
            partition by standing.pairing_id
            order by standing.played_on, standing.match, standing.result, standing.row_id
        ) - 1 as repetition
    from standing
    semi join repeated on standing.pairing_id = repeated.pairing_id
)

select
    xor(standing.pairing_id, coalesce(repetitions.repetition, 0)) as game_id,
    standing.* exclude (row_id, pairing_id)  -- noqa: RF02
from standing
left join repetitions on standing.row_id = repetitions.row_id
