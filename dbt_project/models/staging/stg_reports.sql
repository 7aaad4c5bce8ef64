{{ config(materialized='table') }}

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
        report_id,
        first_day,
        path as first_path,
        unnest(paths) as any_path
    from reports
    where tournament_id is null
),

claims as (
    select
        file_names.*,
        tournaments.tournament_id,
        1 as way
    from file_names
    inner join tournaments
        on
            lower(parse_filename(file_names.any_path)) = parse_filename(tournaments.path_ending)
            and ends_with('/' || lower(file_names.any_path), tournaments.path_ending)
    union all
    select
        file_names.*,
        tournaments.tournament_id,
        2 as way
    from file_names
    inner join tournaments
        on {{ key_of('parse_filename(file_names.any_path, true)') }} = tournaments.tournament_key
),

-- A name that serves year after year goes to the tournament nearest in time.
claimed as (
    select
        claims.report_id,
        claims.tournament_id
    from claims
    inner join tournaments on claims.tournament_id = tournaments.tournament_id
    qualify row_number() over (
        partition by claims.report_id
        order by
            claims.any_path != claims.first_path,
            claims.way,
            greatest(
                tournaments.start_date - claims.first_day, claims.first_day - tournaments.end_date
            ),
            claims.tournament_id
    ) = 1
)

select
    reports.report_id,
    coalesce(
        named.tournament_id,
        reports.tournament_id,
        claimed.tournament_id,
        parse_filename(coalesce(reports.inbox_path, reports.path), true)
    ) as tournament_id,
    reports.file_id,
    reports.load_id,
    reports.loaded_on,
    reports.removed_in_load,
    coalesce(reports.inbox_path, reports.path) as path,
    reports.inbox_path is not null as is_in_inbox,
    reports.format,
    reports.software,
    reports.is_refused,
    reports.games
from reports
left join tournaments as named on {{ key_of('reports.tournament_id') }} = named.tournament_key
left join claimed on reports.report_id = claimed.report_id
