-- One row is a player whose rating a new list changes.
select
    history.list_id,
    history.member_code,
    abs(history.rating - history.previous_rating) as rating_move
from candidate.rating_history as history
inner join working.run as run on history.list_id > run.published_through
where history.rating != history.previous_rating
order by history.list_id, history.member_code
