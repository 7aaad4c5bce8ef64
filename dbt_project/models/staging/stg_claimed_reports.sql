{{ config(materialized='stored') }}

with reports as (
    select
        reports.*,
        files.* exclude (file_id)  -- noqa: RF02
    from {{ source('raw', 'reports') }} as reports
    inner join {{ ref('stg_files') }} as files on reports.file_id = files.file_id
),

tournaments as (
    select
        *,
        '/' || lower(replace(results_file, '\', '/')) as path_ending
    from {{ ref('stg_tournaments') }}
),

-- Every name that the content has had, so that renaming a file mends a wrong name.
file_names as (
    select
        reports.report_id,
        reports.games,
        reports.first_day,
        reports.last_paths,
        reports.adds_rounds,
        trips.tournament_id as stated_id,
        reports.path as first_path,
        unnest(reports.paths) as any_path
    from reports
    left join tournaments as trips
        on
            {{ key_of('reports.tournament_id') }} = trips.tournament_key
            and trips.kind = 'foreign'
            and {{ since_format(2) }}
    -- A receipt says whose results they are, and no name may say otherwise.
    where
        (reports.tournament_id is null or trips.tournament_id is not null)
        and not reports.has_receipt
),

-- A part of a ZIP or workbook may go by the container's name, and a round's page by its own less
-- the round: "olten round 2.html".
other_names as (
    select
        *,
        unnest([
            any_path,
            regexp_replace(
                if(adds_rounds, any_path, null),
                '(?i)[-_ .]+(rd?|round|runde|ronde|turno)[-_ .]*\d+(\.\w+)?$', '\2'
            ),
            nullif(regexp_extract(any_path, '(?i)^(.*\.(?:xls[xm]?|ods|zip))/', 1), '')
        ]) as name,
        unnest([0, 2, 4]) as remoteness
    from file_names
),

names as (
    select * from other_names
    where remoteness = 0 or {{ since_format(2) }}
),

claims as (
    select
        *,
        stated_id as tournament_id,
        0 as way
    from file_names
    where stated_id is not null
    union all
    select
        names.* exclude (name, remoteness),  -- noqa: RF02
        tournaments.tournament_id,
        names.remoteness + 1 as way
    from names
    inner join tournaments
        on
            lower(parse_filename(names.name)) = parse_filename(tournaments.path_ending)
            and ends_with('/' || lower(names.name), tournaments.path_ending)
    union all
    select
        names.* exclude (name, remoteness),  -- noqa: RF02
        tournaments.tournament_id,
        names.remoteness + 2 as way
    from names
    inner join tournaments
        on {{ key_of('parse_filename(names.name, true)') }} = tournaments.tournament_key
),

ranked as materialized (
    select
        claims.report_id,
        claims.games,
        claims.stated_id,
        claims.any_path,
        tournaments.*,
        {{ since_format(2) }} and claims.any_path not in claims.last_paths as is_former_name,
        row_number() over (
            partition by claims.report_id
            order by
                claims.way != 0,
                tournaments.withdrawn_by is not null,
                is_former_name,
                claims.any_path != claims.first_path,
                claims.way,
                -- A name that serves year after year goes to the tournament nearest in time.
                greatest(
                    tournaments.start_date - claims.first_day,
                    claims.first_day - tournaments.end_date
                ),
                claims.tournament_id
        ) as place
    from claims
    inner join tournaments on claims.tournament_id = tournaments.tournament_id
),

claimed as (
    select * from ranked
    where place = 1
),

-- Art. 6.4: members who travel together each announce the trip, and may send the same file.
other_trips as materialized (
    select ranked.*
    from ranked
    inner join claimed on ranked.report_id = claimed.report_id
    where
        {{ since_format(2) }}
        and ranked.kind = 'foreign'
        and claimed.kind = 'foreign'
        and ranked.member_code != claimed.member_code
        and ranked.withdrawn_by is null
        and (
            ranked.any_path != claimed.any_path
            or ranked.start_date <= claimed.end_date and claimed.start_date <= ranked.end_date
        )
    qualify
        ranked.place = min(ranked.place) over (partition by ranked.report_id, ranked.member_code)
),

travellers as (
    select distinct
        entrants.report_id,
        identities.member_code
    from {{ source('raw', 'entrants') }} as entrants
    semi join other_trips on entrants.report_id = other_trips.report_id
    inner join {{ ref('identities') }} as identities
        on
            entrants.code is not distinct from identities.code
            and entrants.name is not distinct from identities.name
            and entrants.fide_id is not distinct from identities.fide_id
            and entrants.birth_year is not distinct from identities.birth_year
),

owners as (
    select
        reports.report_id,
        coalesce(
            named.tournament_id,
            reports.tournament_id,
            claimed.tournament_id,
            parse_filename(coalesce(reports.inbox_path, reports.path), true)
        ) as tournament_id,
        0::bigint as id_offset,
        case
            when reports.report_id in (select other_trips.report_id from other_trips)
                then claimed.any_path
        end as trip_path
    from reports
    left join tournaments as named on {{ key_of('reports.tournament_id') }} = named.tournament_key
    left join claimed on reports.report_id = claimed.report_id
    union all
    -- A copy's report, entrants and games get ids of their own, which last.
    select
        other_trips.report_id,
        other_trips.tournament_id,
        other_trips.announcement_number << 32 as id_offset,
        other_trips.any_path as trip_path
    from other_trips
    left join travellers
        on
            other_trips.report_id = travellers.report_id
            and other_trips.member_code = travellers.member_code
    where
        travellers.report_id is not null
        or other_trips.games = 0
        or not other_trips.is_former_name and other_trips.stated_id is null
)

select
    reports.report_id + owners.id_offset as report_id,
    reports.report_id as raw_report_id,
    owners.id_offset,
    owners.tournament_id,
    owners.trip_path,
    reports.file_id,
    reports.sha256,
    reports.has_receipt,
    reports.load_id,
    reports.loaded_on,
    reports.removed_in_load,
    reports.left_in_load,
    reports.names_lost_in_loads,
    reports.last_came_in_load,
    coalesce(reports.inbox_path, reports.path) as path,
    reports.inbox_path is not null as is_in_inbox,
    reports.format,
    reports.software,
    reports.system,
    reports.minutes_to_move_60,
    reports.is_refused,
    reports.games,
    reports.format_version,
    reports.title,
    coalesce(reports.first_day, reports.start_date) as first_day,
    reports.shape,
    reports.has_colours is not false as has_colours,
    reports.adds_rounds is true as adds_rounds
from reports
inner join owners on reports.report_id = owners.report_id
