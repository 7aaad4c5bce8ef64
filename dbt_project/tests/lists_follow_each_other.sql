with sizes as (
    select
        list_id,
        count(*) as players
    from {{ ref('rating_history') }}
    group by list_id
)

select
    lists.list_id,
    lists.players,
    coalesce(sizes.players, 0) as players_found,
    lag(lists.period_end) over (order by lists.list_id) as previous_period_end
from {{ ref('lists') }} as lists
left join sizes on lists.list_id = sizes.list_id
qualify lists.period_start != previous_period_end + 1 or lists.players != players_found
