with suppressed as (
    select member_code from {{ ref('players') }}
    where is_suppressed
),

all_doubts as materialized (
    select * from {{ ref('doubts') }}
),

-- Only in results that stand: a doubt goes away with the report that raised it.
playing as (
    {% for colour in ['white', 'black'] %}
        select games.{{ colour }}_entrant_id as entrant_id
        from {{ source('working', 'games') }} as games
        semi join all_doubts on games.{{ colour }}_entrant_id = all_doubts.entrant_id
        {{ 'union' if not loop.last }}
    {% endfor %}
),

doubts as (
    select
        doubts.*,
        list_has_any(
            doubts.likely_members, (select list(suppressed.member_code) from suppressed)
        ) is true as is_name_withheld
    from all_doubts as doubts
    semi join playing on doubts.entrant_id = playing.entrant_id
),

doubtful_matches as (
    select
        'doubtful_match' as kind,
        member_code,
        tournament_id,
        name as subject,
        format(
            '{} {}, and counts as {}.{} A link decision with the name as written settles it.',
            case when is_name_withheld then 'A participant' else '"' || name || '"' end,
            cause,
            coalesce('member ' || member_code, 'a guest'),
            case
                when len(likely_members) = 0 then ''
                else ' Likely members: ' || array_to_string(likely_members, ', ') || '.'
            end
        ) as message
    from doubts
),

faults as (
    {{ as_last_sealed(source('sealed', 'faults')) }}
),

pairing_faults as (
    select
        kind,
        member_code,
        tournament_id,
        round::varchar as subject,
        coalesce('Member ' || member_code, 'A guest') || case kind
            when 'plays_self'
                then
                    format(' is on both sides of a game in round {}, which is left out. ', round)
                    || 'Have the results corrected, or link the other player.'
            else
                format(' has {} games in round {}. If two people share an entry, ', games, round)
                || 'or a game is entered twice, have the results corrected.'
        end as message
    from faults
),

stated_ratings as (
    select
        'stated_rating' as kind,
        entrants.member_code,
        null as tournament_id,
        '' as subject,
        format(
            'Member {} is not listed, but results state a rating of {}. If it is a real one, '
            || 'load it as a foreign rating or file an introduce decision.',
            entrants.member_code,
            arg_max(
                coalesce(entrants.stated_fide_rating, entrants.stated_national_rating),
                (entrants.report_id, entrants.first_round)
            )
        ) as message
    from {{ ref('entrants') }} as entrants
    semi join {{ ref('stg_reports') }} as reports on entrants.report_id = reports.report_id
    semi join {{ ref('players') }} as players
        on entrants.member_code = players.member_code and players.status = 'unlisted'
    anti join {{ ref('stg_foreign_ratings') }} as loaded
        on entrants.member_code = loaded.rating_holder
    where
        {{ under('fse') }}
        and coalesce(entrants.stated_fide_rating, entrants.stated_national_rating) is not null
    group by entrants.member_code
)

select * from doubtful_matches
union all
select * from pairing_faults
union all
select * from stated_ratings
