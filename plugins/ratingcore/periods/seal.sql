-- Seals the facts and verdicts of the period just judged, under the list in variable `list_id`.
-- `counted` holds how many games of each tournament count.

insert into sealed.tournaments by name
with sizes as (
    select
        tournament_id,
        count(*) as games
    from period_games
    group by tournament_id
)

select
    tournaments.* exclude (list_id),
    verdicts.* exclude (tournament_id),  -- noqa: RF02
    sizes.games,
    tournaments.list_id as period_id,
    coalesce(counted.games, 0) as counted_games,
    getvariable('list_id') as list_id
from draft.tournaments as tournaments
inner join period.verdicts as verdicts on tournaments.tournament_id = verdicts.tournament_id
inner join sizes on tournaments.tournament_id = sizes.tournament_id
left join counted on tournaments.tournament_id = counted.tournament_id
where tournaments.list_id = getvariable('period_id');

insert into sealed.faults by name
select
    *,
    getvariable('list_id') as list_id,
    getvariable('period_id') as period_id
from eligibility.art_5_4_pairing_faults;

insert into sealed.entrants by name
select
    entrants.entrant_id,
    entrants.tournament_id,
    entrants.member_code,
    entrants.rating_holder,
    ratings.rating,
    ratings.rating_source,
    getvariable('list_id') as list_id,
    getvariable('period_id') as period_id
from period_entrants as entrants
inner join period.ratings as ratings on entrants.participant_id = ratings.participant_id;
