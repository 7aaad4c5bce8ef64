-- One row is an accepted tournament of a new, corrected or open period, with any that has the same
-- games.
with looked_ahead as (
    select
        tournament_id,
        max(list_id) as list_id,
        bool_or(status = 'accepted') as is_accepted
    from working.live_tournaments
    group by tournament_id
),

games as not materialized (
    select
        games.tournament_id,
        games.round,
        coalesce(games.white_member_code, lower(games.white_name)) as white,
        coalesce(games.black_member_code, lower(games.black_name)) as black,
        games.result,
        coalesce(games.corrected_in_list_id, games.list_id) as list_id
    from candidate.games as games
    semi join candidate.tournaments as tournaments
        on games.tournament_id = tournaments.tournament_id and tournaments.status = 'accepted'
    anti join looked_ahead on games.tournament_id = looked_ahead.tournament_id
    union all
    select
        games.tournament_id,
        games.round,
        coalesce(white.member_code, lower(white.name)) as white,
        coalesce(black.member_code, lower(black.name)) as black,
        games.result,
        looked_ahead.list_id
    from working.games as games
    inner join looked_ahead
        on games.tournament_id = looked_ahead.tournament_id and looked_ahead.is_accepted
    inner join matching.entrants as white on games.white_entrant_id = white.entrant_id
    inner join matching.entrants as black on games.black_entrant_id = black.entrant_id
),

-- Rounds and results are quick to read, and rule out nearly all of the past.
outlines as (
    select
        tournament_id,
        sum(hash(round, result)) as outline,
        max(list_id) > working.published_through() as is_new
    from games
    group by tournament_id
),

compared as materialized (
    select tournament_id from outlines
    qualify bool_or(is_new) over (partition by outline)
),

contents as (
    select
        tournament_id,
        count(*) as games,
        sum(hash(round, white, black, result)) as pairings,
        max(list_id) as list_id
    from games
    where tournament_id in (select compared.tournament_id from compared)
    group by tournament_id
),

described as (
    select
        contents.*,
        case when announced.kind = 'foreign' then announced.member_code end as announced_for,
        rulings.is_confirmed is true as is_confirmed,
        announced.name,
        (
            select arg_max(reports.path, reports.report_id) from staging.stg_reports as reports
            where reports.tournament_id = contents.tournament_id
        ) as path
    from contents
    left join staging.stg_tournaments as announced
        on contents.tournament_id = announced.tournament_id
    left join staging.stg_rulings as rulings on contents.tournament_id = rulings.tournament_id
)

select
    described.list_id,
    described.tournament_id,
    described.name as tournament_name,
    described.path,
    min(twins.tournament_id) as same_games_as,
    arg_min(twins.name, twins.tournament_id) as twin_name,
    arg_min(twins.path, twins.tournament_id) as twin_path
from described
inner join working.run as run on described.list_id > run.published_through
left join described as twins
    on
        described.pairings = twins.pairings
        and described.games = twins.games
        and described.tournament_id != twins.tournament_id
        -- Two members may each announce the same foreign tournament (Art. 6.4).
        and (described.announced_for != twins.announced_for) is not true
        -- A reason is kept only with a list, so until then a decision says that both were played.
        and not (
            greatest(described.list_id, twins.list_id) > run.rated_through
            and (described.is_confirmed or twins.is_confirmed)
        )
group by all
order by described.tournament_id
