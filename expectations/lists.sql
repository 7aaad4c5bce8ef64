-- One row is a list that the candidate adds.
with sizes as (
    select
        lists.list_id,
        lists.is_opening,
        lists.players,
        avg(history.rating) as mean_rating
    from candidate.lists as lists
    left join candidate.rating_history as history
        on lists.list_id = history.list_id and history.list_id >= working.published_through()
    where lists.list_id >= working.published_through()
    group by all
),

steps as (
    select
        *,
        lag(players) over by_list as previous_players,
        lag(mean_rating) over by_list as previous_mean
    from sizes
    window by_list as (order by list_id)
),

counted as (
    select
        list_id,
        count(*) as counted_sides
    from candidate.game_verdicts
    where verdict in ('rated', 'qualifying') and list_id > working.published_through()
    group by list_id
),

announced as (
    select
        list_id,
        kind,
        false as is_pending
    from candidate.tournaments
    union all
    select
        pending.announced_list_id as list_id,
        tournaments.kind,
        true as is_pending
    from working.pending as pending
    inner join staging.stg_tournaments as tournaments
        on pending.tournament_id = tournaments.tournament_id
),

pending as (
    select
        list_id,
        avg(is_pending::integer) as unsettled_share
    from announced
    where kind != 'foreign'
    group by list_id
)

select
    steps.list_id,
    -- A month with no rapid or blitz event is usual.
    case when run.series in ('fse', 'fide') then coalesce(counted.counted_sides, 0) end
        as counted_sides,
    coalesce((steps.previous_players - steps.players) / nullif(steps.previous_players, 0), 0)
        as shrink_share,
    round(coalesce(abs(steps.mean_rating - steps.previous_mean), 0), 6) as mean_move,
    coalesce(pending.unsettled_share, 0) as unsettled_share,
    calendar.publication_date - run.today as days_early
from steps
inner join working.run as run on steps.list_id > run.published_through
inner join working.lists as calendar on steps.list_id = calendar.list_id
left join counted on steps.list_id = counted.list_id
left join pending on steps.list_id = pending.list_id
where not steps.is_opening
order by steps.list_id
