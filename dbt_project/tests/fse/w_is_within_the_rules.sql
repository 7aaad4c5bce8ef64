select
    list_id,
    member_code,
    game_id,
    k,
    expected,
    score,
    points
from ({{ new_rows_with_rules('rating_ledger') }}) as ledger
where
    {{ under('fse') }}
    and kind = 'game'
    -- Art. 10.2 and 10.3, to within the rounding to hundredths
    and (
        expected between 0 and 1
        and abs(
            points - greatest(k * (score - expected), case when score = 1 then min_win_gain end)
        ) < 0.00501
    ) is not true
