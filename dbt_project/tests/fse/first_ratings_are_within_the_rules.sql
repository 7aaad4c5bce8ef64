with entries as (
    select * from ({{ new_rows_with_rules('rating_ledger') }}) as ledger
    where kind = 'entry' and {{ under('fse') }}
)

select
    entries.list_id,
    entries.member_code,
    entries.points as first_rating,
    standings.qualifying_games
from entries
left join {{ source('sealed', 'standings') }} as standings
    on entries.list_id = standings.list_id and entries.member_code = standings.member_code
where
    -- Art. 3.3
    entries.points < entries.min_first_rating
    -- Art. 3.1 and 3.2
    or entries.article = '3.1' and (
        standings.qualifying_games >= entries.first_rating_games
        and entries.points <= greatest(
            entries.min_first_rating,
            standings.qualifying_opponent_sum / standings.qualifying_games
            + entries.max_performance_gain + 0.5
        )
    ) is not true
