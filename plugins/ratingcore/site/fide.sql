-- What differs in a FIDE series. It runs after public.sql.

-- An event at another rate of play is on the pages of its own series.
delete from shown_tournaments
where
    list_bool_and(
        [verdict.reason is not distinct from 'other_rate_of_play' for verdict in verdicts]
    );

delete from shown_pending
where minutes_to_move_60 not between getvariable('min_minutes') and getvariable('max_minutes');

-- 7.2.2: an inactive player keeps their rating, and has no place.
create or replace temp view shown_history as
with flagged as (
    select
        ratings.*,
        inactive.member_code is not null as is_inactive
    from shown_ratings as ratings
    left join inactive_players as inactive
        on ratings.list_id = inactive.list_id and ratings.member_code = inactive.member_code
)

select
    * exclude (k, k_reason, peak),
    case
        when not is_inactive
            then rank() over (partition by list_id, is_inactive order by rating desc)
    end as place
from flagged;

create or replace temp table shown_list as
select * exclude (list_id) from shown_history
where list_id = getvariable('list_id');

-- 8.3.1: the rating at the event's start.
create or replace temp view playing_ratings as
select * from start_ratings;
