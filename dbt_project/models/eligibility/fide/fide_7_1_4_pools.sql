with sides as not materialized (
    {{ as_last_sealed(source('sealed', 'sides')) }}
),

earlier_games as (
    select
        period_id,
        member_code,
        (verdict = 'qualifying')::integer as games,
        games * half_points as half_points,
        games * opponent_rating as opponent_sum
    from sides
    where verdict in ('qualifying', 'first_event_without_points') and period_id < {{ period_id() }}
    union all
    select
        standings.list_id as period_id,
        standings.member_code,
        standings.qualifying_games as games,
        standings.qualifying_half_points as half_points,
        standings.qualifying_opponent_sum as opponent_sum
    from {{ source('sealed', 'standings') }} as standings
    semi join {{ source('sealed', 'periods') }} as periods
        on standings.list_id = periods.list_id and periods.is_opening
    where standings.qualifying_games > 0
),

-- 7.2.1 (ours): who leaves the list starts afresh.
departures as (
    select
        member_code,
        max(list_id) as list_id
    from {{ source('sealed', 'bookings') }}
    where kind = 'struck' and list_id <= {{ period_id() }}
    group by member_code
),

remembered as (
    select
        earlier_games.*,
        coalesce(kept_codes.merged_into, earlier_games.member_code) as kept_code,
        -- 7.1.4
        date_diff('month', (earlier_games.period_id || '-01')::date, rules.publication_date)
        < rules.pool_lists as is_pooled
    from earlier_games
    cross join {{ source('period', 'rulebook') }} as rules
    left join departures on earlier_games.member_code = departures.member_code
    left join {{ source('period', 'kept_codes') }} as kept_codes
        on earlier_games.member_code = kept_codes.member_code
    where earlier_games.period_id >= coalesce(departures.list_id, '')
)

select
    kept_code as member_code,
    sum(games * is_pooled::integer)::bigint as qualifying_games,
    sum(half_points * is_pooled::integer)::bigint as qualifying_half_points,
    sum(opponent_sum * is_pooled::integer)::bigint as qualifying_opponent_sum
from remembered
group by kept_code
