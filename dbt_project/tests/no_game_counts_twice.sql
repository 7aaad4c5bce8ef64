select
    game_id,
    min(list_id) as first_list_id,
    max(list_id) as last_list_id
from {{ source('candidate', 'game_verdicts') }}
where game_id in (select verdicts.game_id from ({{ new_rows('game_verdicts') }}) as verdicts)
group by game_id
having first_list_id != last_list_id
