-- Among the new lists, a game's key and its one verdict a side see to it.
with added as (
    {{ new_rows('game_verdicts') }}
)

select distinct
    published.game_id,
    published.list_id as first_list_id,
    added.list_id as second_list_id
from {{ last_release('game_verdicts') }} as published
inner join added on published.game_id = added.game_id
