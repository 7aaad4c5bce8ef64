with games as not materialized (
    {{ as_last_sealed(source('sealed', 'games')) }}
),

last_entrants as not materialized (
    {{ as_last_sealed(source('sealed', 'entrants')) }}
),

runs as (
    select
        period_id,
        list_id,
        lag(list_id) over (partition by period_id order by list_id) as previous_list_id
    from {{ source('sealed', 'periods') }}
    qualify count(*) over (partition by period_id) > 1
),

versions as (
    select
        versions.game_id,
        versions.list_id,
        runs.previous_list_id,
        concat_ws(
            '|', versions.played_on, versions.result, versions.is_to_be_rated,
            coalesce(white.member_code, ''), coalesce(black.member_code, '')
        ) as facts
    from {{ source('sealed', 'games') }} as versions
    inner join runs on versions.period_id = runs.period_id and versions.list_id = runs.list_id
    {% for colour in ['white', 'black'] %}
        inner join {{ source('sealed', 'entrants') }} as {{ colour }}
            on
                versions.{{ colour }}_entrant_id = {{ colour }}.entrant_id
                and versions.period_id = {{ colour }}.period_id
                and versions.list_id = {{ colour }}.list_id
    {% endfor %}
),

corrections as (
    select
        versions.game_id,
        max(versions.list_id) as list_id
    from versions
    anti join versions as previous
        on
            versions.game_id = previous.game_id
            and versions.previous_list_id = previous.list_id
            and versions.facts = previous.facts
    where versions.previous_list_id is not null
    group by versions.game_id
),

guests as materialized (
    select named.* from {{ ref('named_guests') }} as named
    semi join last_entrants
        on named.entrant_id = last_entrants.entrant_id and last_entrants.member_code is null
),

without_colours as (
    select entrants.entrant_id from {{ ref('entrants') }} as entrants
    semi join {{ ref('stg_claimed_reports') }} as reports
        on entrants.report_id = reports.report_id and not reports.has_colours
),

named as not materialized (
    select
        entrants.period_id,
        entrants.entrant_id,
        entrants.member_code,
        case
            when entrants.member_code is null then guests.name
            else nullif(concat_ws(', ', players.last_name, players.first_name), '')
        end as name
    from last_entrants as entrants
    left join {{ ref('players') }} as players on entrants.member_code = players.member_code
    left join guests on entrants.entrant_id = guests.entrant_id
)

select
    games.game_id,
    games.period_id as list_id,
    games.tournament_id,
    games.round,
    games.played_on,
    white.member_code as white_member_code,
    white.name as white_name,
    black.member_code as black_member_code,
    black.name as black_name,
    games.result,
    games.is_to_be_rated,
    corrections.list_id as corrected_in_list_id,
    without_colours.entrant_id is null as has_colours
from games
left join named as white
    on games.white_entrant_id = white.entrant_id and games.period_id = white.period_id
left join named as black
    on games.black_entrant_id = black.entrant_id and games.period_id = black.period_id
left join corrections on games.game_id = corrections.game_id
left join without_colours on games.white_entrant_id = without_colours.entrant_id
