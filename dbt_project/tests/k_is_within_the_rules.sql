with history as not materialized (
    {{ new_rows_with_rules('rating_history') }}
),

used as (
    select distinct
        list_id,
        member_code,
        k
    from ({{ new_rows('rating_ledger') }}) as ledger
    where kind = 'game'
)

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
select
    used.list_id,
    used.member_code,
    used.k
from used
inner join {{ source('candidate', 'rating_history') }} as listed
    on used.list_id = listed.list_id and used.member_code = listed.member_code
where used.k is distinct from listed.k
