with entries as not materialized (
    select
        list_id,
        game_id,
        member_code,
        1 as missing_rows
    from ({{ new_rows('game_verdicts') }}) as verdicts
    where verdict = 'rated'
    union all
    select
        list_id,
        game_id,
        member_code,
        -1 as missing_rows
    from ({{ new_rows('rating_ledger') }}) as ledger
    where kind = 'game'
)

select
    list_id,
    game_id,
    member_code,
    sum(missing_rows) as missing_rows
from entries
where
    list_id >= ({{ first_unbalanced_list('entries', 'game_id, member_code', 'missing_rows') }})
group by list_id, game_id, member_code
having sum(missing_rows) != 0
