-- One row is a rating that a new list or the look ahead changes.
select
    history.list_id,
    history.member_code,
    history.rating
from candidate.rating_history as history
inner join working.run as run on history.list_id > run.published_through
where history.rating is distinct from history.previous_rating
union all
select
    live.list_id,
    live.member_code,
    live.rating
from candidate.live_ratings as live
anti join candidate.rating_history as history
    on
        live.member_code = history.member_code
        and live.rating = history.rating
        and history.list_id = (select run.rated_through from working.run as run)
order by list_id, member_code
