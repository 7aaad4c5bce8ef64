-- One row is an accepted tournament of a new or corrected list, with any that has the same games.
with contents as (
    select
        games.tournament_id,
        count(*) as games,
        sum(hash(
            games.round,
            coalesce(games.white_member_code, lower(games.white_name)),
            coalesce(games.black_member_code, lower(games.black_name)),
            games.result
        )) as pairings,
        max(coalesce(games.corrected_in_list_id, games.list_id)) as list_id
    from candidate.games as games
    semi join candidate.tournaments as tournaments
        on games.tournament_id = tournaments.tournament_id and tournaments.status = 'accepted'
    group by games.tournament_id
),

kinds as (
    select distinct
        tournament_id,
        member_code
    from candidate.tournaments
    where kind = 'foreign'
),

described as (
    select
        contents.*,
        kinds.member_code as announced_for
    from contents
    left join kinds on contents.tournament_id = kinds.tournament_id
)

select
    described.list_id,
    described.tournament_id,
    min(twins.tournament_id) as same_games_as
from described
inner join draft.run as run on described.list_id > run.published_through
left join described as twins
    on
        described.pairings = twins.pairings
        and described.games = twins.games
        and described.tournament_id != twins.tournament_id
        -- Two members may each announce the same foreign tournament (Art. 6.4).
        and (described.announced_for != twins.announced_for) is not true
group by all
order by described.tournament_id
