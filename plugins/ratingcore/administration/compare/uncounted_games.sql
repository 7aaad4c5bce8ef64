-- One row is a member's games in an event that the compared list left out, and the reason.
select
    games.member_code,
    games.tournament_id as uncounted_event,
    count(*) as uncounted_games,
    if(
        games.verdict = 'tournament_not_accepted',
        coalesce(tournaments.reason, games.verdict),
        games.verdict
    ) as why
from game_verdicts as games
left join tournaments
    on games.list_id = tournaments.list_id and games.tournament_id = tournaments.tournament_id
where
    games.list_id = getvariable('list_id')
    and games.verdict not in ('rated', 'qualifying', 'forfeit')
    -- An event at another rate of play belongs to another series, with them too.
    and tournaments.reason is distinct from 'other_rate_of_play'
group by all
