-- Points that are taken back leave no peak behind, and neither does a time on the list that is.
with taken_back as (
    select
        list_id,
        member_code,
        floor(sum(points)) as points
    from ({{ new_rows('rating_ledger') }}) as ledger
    where kind in ('correction', 'adjustment', 'struck') and points < 0
    group by list_id, member_code
),

history as not materialized (
    select
        listed.*,
        listed.previous_rating + coalesce(taken_back.points, 0) as rating_reached
    from ({{ new_rows_with_rules('rating_history') }}) as listed
    left join taken_back
        on listed.list_id = taken_back.list_id and listed.member_code = taken_back.member_code
    where {{ under('fse') }}
),

used as (
    select distinct
        list_id,
        member_code,
        k
    from ({{ new_rows('rating_ledger') }}) as ledger
    where kind = 'game' and {{ under('fse') }}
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
    or (rating_reached > master_peak_above and k != k_master)
    or (rating_reached > max_developing_peak and k not in (k_standard, k_master))
    or (peak <= master_peak_above and k not in (k_developing, k_standard))
union all
select
    used.list_id,
    used.member_code,
    used.k
from used
inner join {{ ref('rating_history') }} as listed
    on used.list_id = listed.list_id and used.member_code = listed.member_code
where used.k is distinct from listed.k
