-- Art. 3.4 asks for a rating on the period's first day, and Art. 6.4 on a tournament's.
with first_days as (
    select start_date from {{ source('working', 'tournaments') }}
    where list_id = {{ period_id() }}
    union all
    select {{ period_start(period_id()) }} as start_date
)

select * exclude (file_id) from {{ ref('stg_foreign_ratings') }}
where
    valid_until > (select min(first_days.start_date) from first_days)
    and valid_from <= (select max(first_days.start_date) from first_days)
