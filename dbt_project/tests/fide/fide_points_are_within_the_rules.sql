with games as (
    select
        ledger.*,
        started.rating - ledger.opponent_rating as difference,
        -- 8.3.1. Only the highest rated can be past the cap.
        least(abs(difference), ledger.max_difference) as capped,
        started.rating >= ledger.uncapped_rating as may_be_uncapped
    from ({{ new_rows_with_rules('rating_ledger') }}) as ledger
    left join {{ ref('start_ratings') }} as started
        on
            ledger.list_id = started.list_id
            and ledger.tournament_id = started.tournament_id
            and ledger.member_code = started.member_code
    where ledger.kind = 'game' and {{ under('fide') }}
),

-- Table 8.1.2, looked up once for each difference
steps as (
    select
        list_id,
        capped,
        len([bound for bound in any_value(expected_score_bounds) if bound < capped]) as step
    from games
    group by list_id, capped
)

select
    games.list_id,
    games.member_code,
    games.game_id,
    games.k,
    games.expected,
    games.score,
    games.points
from games
left join steps on games.list_id = steps.list_id and games.capped = steps.capped
where (
    -- 8.3.2
    abs(games.points - games.k * (games.score - games.expected)) < 0.000001
    and (
        round(100 * games.expected) = 50 + sign(games.difference) * steps.step
        or games.may_be_uncapped and round(100 * games.expected) between 50 + steps.step and 100
    )
) is not true
