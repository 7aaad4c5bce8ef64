with games as (
    select
        list_id,
        member_code,
        'game' as kind,
        {{ points('hundredths') }} as points,
        {{ game_article('is_minimum_gain') }} as article,
        game_id,
        tournament_id,
        round,
        opponent_rating,
        opponent_rating_source,
        k,
        expected,
        (half_points * 0.5)::decimal(2, 1) as score
    from {{ source('sealed', 'sides') }}
    where verdict = 'rated' and period_id = list_id
),

others as (
    select
        list_id,
        member_code,
        kind,
        {{ points('hundredths') }} as points,
        article,
        tournament_id,
        corrects_list_id,
        decision_id
    from {{ source('sealed', 'bookings') }}
)

select * from games  -- noqa: AM07
union all by name
select * from others
