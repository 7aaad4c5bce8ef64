with suppressed as (
    select member_code from {{ ref('players') }}
    where is_suppressed
),

playing as (
    select white_entrant_id as entrant_id from {{ source('draft', 'games') }}
    union all
    select black_entrant_id as entrant_id from {{ source('draft', 'games') }}
),

doubts as (
    select
        doubts.*,
        list_has_any(
            doubts.likely_members, (select list(suppressed.member_code) from suppressed)
        ) is true as is_name_withheld
    from {{ ref('stg_doubts') }} as doubts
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

games as ({{ as_last_sealed(source('sealed', 'games')) }}),

plays_self as (
    select
        'plays_self' as kind,
        white_member_code as member_code,
        tournament_id,
        round::varchar as subject,
        format(
            'Member {} is on both sides of a game in round {}, which is left out. '
            || 'Have the results corrected, or link the other player.',
            white_member_code, round
        ) as message
    from games
    where white_member_code = black_member_code
),

seats as (
    select
        tournament_id,
        round,
        unnest([white_member_code, black_member_code]) as member_code,
        unnest([black_member_code, white_member_code]) as opponent_code,
        unnest([true, false]) as is_white
    from games
    where round > 0 and result in ('1-0', '0-1', '1/2-1/2')
),

-- Two games against one opponent with the colours reversed are a double round, and in order.
plays_twice as (
    select
        'plays_twice' as kind,
        member_code,
        tournament_id,
        round::varchar as subject,
        format(
            'Member {} has {} games in round {}. If two people share the code, '
            || 'or a game is entered twice, have the results corrected.',
            member_code, count(*), round
        ) as message
    from seats
    where member_code is not null and member_code is distinct from opponent_code
    group by member_code, tournament_id, round
    having
        count(*) > 1
        and not (
            count(*) = 2
            and count_if(is_white) = 1
            and min(coalesce(opponent_code, '')) = max(coalesce(opponent_code, ''))
        )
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
    from {{ ref('stg_entrants') }} as entrants
    semi join {{ ref('players') }} as players
        on entrants.member_code = players.member_code and players.status = 'unlisted'
    anti join {{ ref('stg_foreign_ratings') }} as loaded
        on entrants.member_code = loaded.rating_holder
    where coalesce(entrants.stated_fide_rating, entrants.stated_national_rating) is not null
    group by entrants.member_code
)

select * from doubtful_matches
union all
select * from plays_self
union all
select * from plays_twice
union all
select * from stated_ratings
