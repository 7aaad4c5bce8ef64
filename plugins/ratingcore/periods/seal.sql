-- Seals the facts and verdicts of the period just judged, under the list in variable `list_id`.

insert into sealed.tournaments by name
select
    tournaments.* exclude (list_id),
    verdicts.* exclude (tournament_id),
    getvariable('list_id') as list_id,
    tournaments.list_id as period_id
from draft.tournaments as tournaments
inner join period.verdicts as verdicts on tournaments.tournament_id = verdicts.tournament_id
where tournaments.list_id = getvariable('period_id');

insert into sealed.participants by name
select
    participants.participant_id,
    participants.tournament_id,
    participants.member_code,
    participants.rating_holder,
    ratings.rating,
    ratings.rating_source,
    getvariable('list_id') as list_id,
    getvariable('period_id') as period_id
from period.participants as participants
inner join eligibility.art_6_4_recognised_ratings as ratings
    on participants.participant_id = ratings.participant_id;

insert into sealed.games by name
select
    games.* exclude (list_id, report_id, is_dated_outside),
    white.member_code as white_member_code,
    black.member_code as black_member_code,
    getvariable('list_id') as list_id,
    games.list_id as period_id
from period_games as games
inner join period_entrants as white on games.white_entrant_id = white.entrant_id
inner join period_entrants as black on games.black_entrant_id = black.entrant_id;
