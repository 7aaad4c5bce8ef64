with reports as (
    select * from {{ ref('stg_reports') }}
),

awaited as (
    select tournaments.* from {{ ref('stg_tournaments') }} as tournaments
    anti join reports on tournaments.tournament_id = reports.tournament_id
    where tournaments.withdrawn_by is null
),

unannounced as materialized (
    select reports.* from reports
    semi join {{ ref('holds') }} as holds
        on reports.tournament_id = holds.tournament_id and holds.reason = 'not_announced'
),

players as (
    select
        entrants.report_id,
        list(members.member_code) as member_codes,
        list(lower(members.club)) as clubs
    from {{ ref('entrants') }} as entrants
    semi join unannounced on entrants.report_id = unannounced.report_id
    inner join {{ ref('stg_members') }} as members on entrants.member_code = members.member_code
    group by entrants.report_id
),

compared as (
    select
        unannounced.tournament_id,
        unannounced.path,
        awaited.tournament_id as awaited_id,
        greatest(
            {{ title_likeness('unannounced.tournament_id', 'awaited.tournament_id') }},
            {{ title_likeness('unannounced.tournament_id', 'awaited.name') }},
            {{ title_likeness('unannounced.title', 'awaited.tournament_id') }},
            {{ title_likeness('unannounced.title', 'awaited.name') }}
        ) as likeness,
        unannounced.first_day between awaited.start_date and awaited.end_date as has_its_dates,
        (
            awaited.member_code in players.member_codes
            or list_mode(players.clubs) = lower(awaited.director)
        ) is true as has_its_players
    from unannounced
    cross join awaited
    left join players on unannounced.report_id = players.report_id
),

-- Other dates rule a pair out, and the same dates alone prove little on a busy weekend.
likely as (
    select
        *,
        list_filter([
            if(likeness >= 0.85, 'name', null),
            if(has_its_dates, 'dates', null),
            if(has_its_players, 'players', null)
        ], lambda sign: sign is not null) as signs
    from compared
    where has_its_dates is not false and len(signs) > 0
    qualify
        rank() over (partition by tournament_id order by len(signs) desc, likeness desc) = 1
        and (signs != ['dates'] or count(*) over (partition by tournament_id) = 1)
),

likely_announcements as (
    select
        'likely_announcement' as kind,
        tournament_id,
        awaited_id as subject,
        format(
            '{} may be the results that {} awaits, going by the {}. If so, rename the file or mend '
            || 'its tournament_id, or give it as that announcement''s results_file.',
            path, awaited_id, array_to_string(signs, ' and ')
        ) as message
    from likely
),

by_rounds as (
    select
        games.tournament_id,
        list(distinct games.round) as rounds
    from {{ source('working', 'games') }} as games
    inner join reports on games.report_id = reports.report_id
    semi join reports as pages on games.tournament_id = pages.tournament_id and pages.adds_rounds
    group by games.tournament_id
    having bool_and(reports.adds_rounds)
),

gaps as (
    select
        by_rounds.tournament_id,
        list_filter(
            generate_series(1, greatest(list_max(by_rounds.rounds), tournaments.rounds)),
            lambda round: round not in by_rounds.rounds  -- noqa: RF02
        ) as missing
    from by_rounds
    inner join {{ ref('stg_tournaments') }} as tournaments
        on by_rounds.tournament_id = tournaments.tournament_id
    where tournaments.rated_by = 'tournament'
),

missing_rounds as (
    select
        'missing_rounds' as kind,
        tournament_id,
        array_to_string(missing, ', ') as subject,
        format(
            '{} came round by round, and lacks round {}. Ask for it, or for the final table.',
            tournament_id, array_to_string(missing, ', ')
        ) as message
    from gaps
    where len(missing) > 0
)

select * from likely_announcements
union all
select * from missing_rounds
