-- The published database's macros. They keep to what DuckDB 1.0 can read.
-- Each series has them, with its schema in the place of `own_series`.
-- DuckDB looks for a macro's tables on its caller's search path, and a macro cannot learn the name
-- that its file was attached under. So they name no database, and the caller says `use NAME`.

create or replace macro list_on(on_day) as (
    select max(list_id) from own_series.lists
    where published_on <= on_day::date
);

create or replace macro rating_on(code, on_day) as (
    select rating from own_series.rating_history
    where member_code = code::varchar and list_id = own_series.list_on(on_day)
);

create or replace macro head_to_head(code, other_code) as table
    select
        played_on,
        tournament_id,
        round,
        white_name,
        black_name,
        result,
        case result
            when '1/2-1/2' then 0.5
            when '1-0' then (white_member_code = code::varchar)::integer
            when '0-1' then (black_member_code = code::varchar)::integer
        end as score
    from own_series.games
    where
        (white_member_code = code::varchar and black_member_code = other_code::varchar)
        or (
            black_member_code = code::varchar
            and white_member_code = other_code::varchar
        )
    order by played_on, round;

-- noqa: disable=PRS
comment on macro list_on is 'The list that was out on a day. In an attached file, USE it first.';
comment on macro rating_on is 'A rating on a day. In an attached file, USE it first.';
comment on macro table head_to_head is 'Two members'' games. In an attached file, USE it first.';
