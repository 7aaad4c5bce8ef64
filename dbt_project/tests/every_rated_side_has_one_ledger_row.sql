with entries as (
    select
        list_id,
        game_id,
        member_code,
        true as is_verdict
    from ({{ new_rows('game_verdicts') }}) as verdicts
    where verdict = 'rated'
    union all
    select
        list_id,
        game_id,
        member_code,
        false as is_verdict
    from ({{ new_rows('rating_ledger') }}) as ledger
    where kind = 'game'
)

select
    list_id,
    game_id,
    member_code,
    count_if(is_verdict) as rated_verdicts,
    count_if(not is_verdict) as ledger_rows
from entries
group by list_id, game_id, member_code
having rated_verdicts != 1 or ledger_rows != 1
