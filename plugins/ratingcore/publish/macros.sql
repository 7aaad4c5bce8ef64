-- The published database's macros. They keep to what DuckDB 1.0 can read.

create or replace macro list_on(on_day) as (
    select max(lists.list_id) from lists
    where lists.published_on <= on_day::date
);

create or replace macro rating_on(code, on_day) as (
    select rating_history.rating from rating_history
    where rating_history.member_code = code::varchar and rating_history.list_id = list_on(on_day)
);

create or replace macro head_to_head(code, other_code) as table
select
    games.played_on,
    games.tournament_id,
    games.round,
    games.white_name,
    games.black_name,
    games.result,
    case games.result
        when '1/2-1/2' then 0.5
        when '1-0' then (games.white_member_code = code::varchar)::integer
        when '0-1' then (games.black_member_code = code::varchar)::integer
    end as score
from games
where
    (games.white_member_code = code::varchar and games.black_member_code = other_code::varchar)
    or (games.black_member_code = code::varchar and games.white_member_code = other_code::varchar)
order by games.played_on, games.round;
