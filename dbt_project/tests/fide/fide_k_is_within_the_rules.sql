with games as (
    select
        list_id,
        member_code,
        max(k) as highest_k,
        count(*) as games,
        any_value(k_games_limit) as k_games_limit
    from ({{ new_rows_with_rules('rating_ledger') }}) as ledger
    where kind = 'game' and {{ under('fide') }}
    group by list_id, member_code
)

-- 8.3.3
select
    list_id,
    member_code,
    k
from ({{ new_rows_with_rules('rating_history') }}) as history
where
    {{ under('fide') }}
    and k_reason is distinct from 'shown'
    and (
        k in (k_newcomer, k_junior, k_standard, k_master) and (peak < master_rating or k = k_master)
    ) is not true
union all
select
    list_id,
    member_code,
    highest_k as k
from games
where highest_k * games > k_games_limit
