select
    history.list_id,
    rank() over (
        partition by history.list_id order by history.rating - history.previous_rating desc
    ) as place,
    history.member_code,
    players.last_name,
    players.first_name,
    history.club,
    history.rating,
    history.rating - history.previous_rating as gain
from {{ ref('rating_history') }} as history
inner join {{ ref('players') }} as players on history.member_code = players.member_code
where history.rating > history.previous_rating and not (players.has_left or players.is_omitted)
