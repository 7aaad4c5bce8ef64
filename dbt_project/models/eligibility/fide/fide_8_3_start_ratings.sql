with players as materialized (
    select
        participants.*,
        strftime(tournaments.start_date, '%Y-%m') as start_list_id,
        {{ list_holding('tournaments.start_date') }} as start_period_id,
        opening.status,
        case when opening.status = 'listed' then opening.rating end as present_rating,
        opening.k as present_k
    from {{ source('period', 'participants') }} as participants
    inner join {{ source('period', 'tournaments') }} as tournaments
        on participants.tournament_id = tournaments.tournament_id
    left join {{ source('period', 'opening') }} as opening
        on participants.member_code = opening.member_code
),

official as not materialized (
    select official.* from {{ ref('stg_official_ratings') }} as official
    inner join {{ source('working', 'run') }} as run on official.source = run.official_source
),

-- The list of an earlier month, with all that changed it before its period opened.
earlier_openings as (
    select * from {{ source('sealed', 'standings') }}
    where
        opening_status = 'listed'
        and list_id < {{ period_id() }}
        and list_id >= (select min(players.start_period_id) from players)
),

last_known as (
    select
        players.participant_id,
        arg_max_null(official.rating, official.list_id) as rating
    from players
    inner join official
        on
            players.rating_holder = official.rating_holder
            and players.start_list_id > official.list_id
    where players.member_code is null and players.stated_fide_rating is null
    group by players.participant_id
),

standard_lists as (
    select official.* from {{ ref('stg_official_ratings') }} as official
    semi join {{ source('period', 'rulebook') }} as rulebook on rulebook.takes_standard_rating
    where official.source = 'FIDE'
),

-- Rapid and blitz, 7.2.1. Of a guest, we may know only an earlier one.
standard as (
    select
        players.participant_id,
        case
            when official.list_id = players.start_list_id or players.member_code is null
                then official.rating
            else ours.rating
        end as rating
    from players
    asof left join standard_lists as official
        on
            players.rating_holder = official.rating_holder
            and players.start_list_id >= official.list_id
    left join {{ source('working', 'other_ratings') }} as ours
        on
            players.member_code = ours.member_code
            and players.start_list_id = ours.list_id
            and ours.series = 'fide'
    semi join {{ source('period', 'rulebook') }} as rulebook on rulebook.takes_standard_rating
),

known as (
    select
        players.*,
        official.rating as loaded,
        case
            when players.member_code is null and official.rating_holder is null
                then players.stated_fide_rating
            when players.start_period_id < run.first_rated_list_id and players.status = 'listed'
                then players.stated_fide_rating
        end as stated,
        case when official.rating_holder is null then last_known.rating end as loaded_earlier,
        case
            when
                players.start_period_id between run.first_rated_list_id and {{ period_id() }}
                and players.start_period_id != {{ period_id() }}
                then earlier_openings.opening_rating
            else players.present_rating
        end as ours,
        standard.rating as standard,
        coalesce(official.k, earlier_openings.opening_k, players.present_k) as start_k,
        coalesce(members.sex, official.sex) = 'f' as is_woman
    from players
    cross join {{ source('working', 'run') }} as run
    left join official
        on
            players.rating_holder = official.rating_holder
            and players.start_list_id = official.list_id
    left join earlier_openings
        on
            players.member_code = earlier_openings.member_code
            and players.start_period_id = earlier_openings.list_id
    left join last_known on players.participant_id = last_known.participant_id
    left join standard on players.participant_id = standard.participant_id
    left join {{ ref('stg_members') }} as members on players.member_code = members.member_code
),

-- 8.3.1: the list in force at the event's start, however late it is rated.
rated as (
    select
        *,
        coalesce(loaded, stated, loaded_earlier, ours, standard) as rating,
        case
            when loaded is not null then 'fide'
            when stated is not null then 'stated_fide'
            when loaded_earlier is not null then 'fide'
            when ours is not null then 'our_list'
            when standard is not null then 'standard'
        end as rating_source
    from known
)

select
    rated.participant_id,
    rated.tournament_id,
    rated.member_code,
    rated.status,
    rated.rating,
    rated.rating_source,
    case
        -- 8.2.4: unrated at the start, and listed since
        when rated.status = 'listed' then coalesce(rated.rating, rated.present_rating)
        when rated.status = 'unlisted' and rated.rating_source = 'standard' then rated.rating
    end as own_rating,
    case when rated.rating_source = 'standard' then rulebook.k_newcomer else rated.start_k end as k,
    rated.is_woman
from rated
cross join {{ source('period', 'rulebook') }} as rulebook
