with members as not materialized (
    select members.* from {{ ref('stg_members') }} as members
    semi join {{ ref('players') }} as players
        on members.member_code = players.member_code and players.merged_into is null
    where {{ since_format(2) }}
),

leavers as materialized (
    select
        entrants.entrant_id,
        members.member_code,
        members.member_until
    from {{ ref('entrants') }} as entrants
    inner join members on entrants.member_code = members.member_code
    inner join {{ ref('stg_tournaments') }} as tournaments
        on entrants.tournament_id = tournaments.tournament_id
    where members.member_until is not null and members.member_until < tournaments.end_date
),

namesakes as (
    select hash(name_words, birth_date) as person from members
    group by person
    having count(*) > 1
),

played_after_leaving as (
    {% for colour in ['white', 'black'] %}
        select
            leavers.member_code,
            leavers.member_until,
            games.tournament_id
        from {{ source('working', 'games') }} as games
        inner join leavers on games.{{ colour }}_entrant_id = leavers.entrant_id
        where games.played_on > leavers.member_until
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    'plays_after_leaving' as kind,
    member_code,
    tournament_id,
    '' as subject,
    format(
        'Member {} left on {}, but played in {} after that, and is rated and billed as a member. '
        || 'If they are back, correct member_until. If it was someone else, link them.',
        member_code, member_until, tournament_id
    ) as message
from played_after_leaving
union all
select
    'registered_twice' as kind,
    min(member_code) as member_code,
    null as tournament_id,
    string_agg(member_code, ', ' order by member_code) as subject,
    format(
        'Members {} have one name and birth date. If they are one person, merge them.',
        string_agg(member_code, ', ' order by member_code)
    ) as message
from members
where
    birth_date is not null
    and hash(name_words, birth_date) in (select namesakes.person from namesakes)
group by name_words, birth_date
having count(*) > 1
