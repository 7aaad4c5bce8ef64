-- What differs in a FIDE series. It runs after public.sql.

-- An event at another rate of play is on the pages of its own series.
delete from shown_tournaments
where
    list_bool_and(
        [verdict.reason is not distinct from 'other_rate_of_play' for verdict in verdicts]
    );

-- 7.2.2: an inactive player keeps their rating, and has no place.
create or replace temp table shown_list as
with flagged as (
    select
        *,
        member_code in (
            select inactive.member_code from inactive_players as inactive
            where inactive.list_id = getvariable('list_id')
        ) as is_inactive
    from shown_list
)

select
    * replace (
        case
            when not is_inactive then rank() over (partition by is_inactive order by rating desc)
        end as place
    )
from flagged;
