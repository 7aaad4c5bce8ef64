-- The last Swiss list before the period that takes its players over.
with swiss as (
    select * from {{ source('working', 'other_ratings') }}
    where series = 'fse' and list_id < {{ period_id() }}
    qualify list_id = max(list_id) over ()
)

select
    swiss.member_code,
    swiss.rating as entry_rating
from swiss
inner join {{ source('working', 'run') }} as run on run.carry_over_list_id = {{ period_id() }}
inner join {{ source('period', 'rulebook') }} as rulebook on swiss.rating >= rulebook.min_rating
