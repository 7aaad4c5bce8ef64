with games as ({{ as_last_sealed(source('sealed', 'games')) }}),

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
        versions.*,
        runs.previous_list_id,
        concat_ws(
            '|', versions.played_on, versions.result, versions.is_to_be_rated,
            coalesce(versions.white_member_code, ''), coalesce(versions.black_member_code, '')
        ) as facts
    from {{ source('sealed', 'games') }} as versions
    inner join runs on versions.period_id = runs.period_id and versions.list_id = runs.list_id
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

members as (
    select
        member_code,
        nullif(concat_ws(', ', last_name, first_name), '') as name,
        is_suppressed
    from {{ ref('players') }}
),

guests as (
    select
        entrants.entrant_id,
        entrants.name
    from {{ ref('stg_entrants') }} as entrants
    anti join members on entrants.member_code = members.member_code and members.is_suppressed
)

select
    games.game_id,
    games.period_id as list_id,
    games.tournament_id,
    games.round,
    games.played_on,
    games.white_member_code,
    case when white.member_code is null then white_guest.name else white.name end as white_name,
    games.black_member_code,
    case when black.member_code is null then black_guest.name else black.name end as black_name,
    games.result,
    games.is_to_be_rated,
    corrections.list_id as corrected_in_list_id
from games
left join members as white on games.white_member_code = white.member_code
left join members as black on games.black_member_code = black.member_code
left join guests as white_guest on games.white_entrant_id = white_guest.entrant_id
left join guests as black_guest on games.black_entrant_id = black_guest.entrant_id
left join corrections on games.game_id = corrections.game_id
