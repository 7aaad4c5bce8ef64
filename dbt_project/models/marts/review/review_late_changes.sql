-- Art. 2.4: a change to the register or to foreign ratings reopens nothing, but is pointed out.
with participants as not materialized (
    {{ as_last_sealed(source('sealed', 'entrants')) }}
),

judged as not materialized (
    select
        participants.*,
        tournaments.start_date,
        periods.loaded_through
    from participants
    inner join {{ source('sealed', 'tournaments') }} as tournaments
        on
            participants.list_id = tournaments.list_id
            and participants.period_id = tournaments.period_id
            and participants.tournament_id = tournaments.tournament_id
    inner join {{ source('sealed', 'periods') }} as periods
        on participants.list_id = periods.list_id and participants.period_id = periods.period_id
    inner join {{ source('working', 'run') }} as run on periods.loaded_through < run.loaded_through
    where tournaments.status = 'accepted' or tournaments.reason = 'too_few_rated'
),

-- Each participant once as sealed and once as matched now: the two cancel out if they are the same.
both_ways as (
    select
        tournament_id,
        hash(entrant_id, member_code)::hugeint as weight
    from participants
    union all
    select
        tournament_id,
        -hash(entrant_id, member_code)::hugeint as weight
    from {{ ref('entrants') }}
),

touched as materialized (
    select tournament_id from both_ways
    group by tournament_id
    having sum(weight) != 0
    union
    select participants.tournament_id
    from participants
    inner join {{ ref('players') }} as players on participants.member_code = players.member_code
    where
        players.member_from is not null
        and players.member_from > {{ period_end('participants.period_id') }}
),

rematched as (
    select
        judged.*,
        case
            when today.member_from > {{ period_end('judged.period_id') }} then null
            else today.member_code
        end as todays_code
    from judged
    semi join touched on judged.tournament_id = touched.tournament_id
    inner join {{ ref('entrants') }} as entrants on judged.entrant_id = entrants.entrant_id
    left join {{ ref('players') }} as today on entrants.member_code = today.member_code
    left join {{ ref('players') }} as sealed on judged.member_code = sealed.member_code
    where
        entrants.link_id is null
        and case when todays_code is not null then coalesce(today.merged_into, todays_code) end
        is distinct from coalesce(sealed.merged_into, sealed.member_code)
),

register_changes as (
    select
        'register_changed' as kind,
        coalesce(todays_code, member_code) as member_code,
        tournament_id,
        period_id as subject,
        format(
            'By the present register a participant of {} is {}, but list {} took them for {}. '
            || 'A link decision corrects that list.',
            tournament_id,
            coalesce('member ' || todays_code, 'a guest'),
            period_id,
            coalesce('member ' || member_code, 'a guest')
        ) as message
    from rematched
),

backdated_ratings as (
    select
        'rating_backdated' as kind,
        null as member_code,
        judged.tournament_id,
        judged.period_id as subject,
        format(
            'Foreign ratings loaded after list {} would have applied to {} participants of {}. '
            || 'An accept decision for it has the period run again with them.',
            judged.period_id, count(distinct judged.entrant_id), judged.tournament_id
        ) as message
    from judged
    inner join {{ ref('stg_foreign_ratings') }} as ratings
        on
            judged.rating_holder = ratings.rating_holder
            and judged.start_date >= ratings.valid_from
            and judged.start_date < ratings.valid_until
    inner join {{ source('raw', 'files') }} as files on ratings.file_id = files.file_id
    where
        {{ under('fse') }}
        and files.load_id > judged.loaded_through
        and ratings.rating is distinct from judged.rating
        and judged.rating_source is distinct from 'fse'
        and (ratings.source = 'FIDE' or (judged.rating_source like '%fide') is not true)
    group by judged.tournament_id, judged.period_id
)

select * from register_changes
union all
select * from backdated_ratings
