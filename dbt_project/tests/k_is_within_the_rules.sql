with history as ({{ new_rows_with_rules('rating_history') }})

select
    list_id,
    member_code,
    k
from history
where
    -- Art. 10.4
    k not in (k_developing, k_standard, k_master)
    or (k is null and previous_rating is not null)
    or (previous_rating > master_peak_above and k != k_master)
    or (previous_rating > max_developing_peak and k not in (k_standard, k_master))
    or (peak <= master_peak_above and k not in (k_developing, k_standard))
union all
select distinct
    ledger.list_id,
    ledger.member_code,
    ledger.k
from ({{ new_rows('rating_ledger') }}) as ledger
inner join history on ledger.list_id = history.list_id and ledger.member_code = history.member_code
where ledger.kind = 'game' and ledger.k is distinct from history.k
