select
    period_id,
    list_id,
    loaded_through,
    lag(list_id) over by_period as previous_list_id,
    lag(loaded_through) over by_period as previously_loaded_through
from {{ source('sealed', 'periods') }}
window by_period as (partition by period_id order by list_id)
qualify previous_list_id is not null
