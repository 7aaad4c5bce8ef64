{# The other names that a recognised program goes by, as letters alone. #}
{% set other_names = {'winswiss': 'swisschess', 'vegachess': 'vega', 'vegateam': 'vega'} %}

with turnout as (
    select
        ratings.tournament_id,
        count(*) as participants,
        count(ratings.rating) as rated_participants
    from {{ source('period', 'ratings') }} as ratings
    semi join {{ ref('game_sides') }} as sides
        on ratings.participant_id = sides.participant_id and sides.is_played
    group by ratings.tournament_id
),

tournaments as (
    select
        tournaments.*,
        coalesce(turnout.participants, 0) as participants,
        coalesce(turnout.rated_participants, 0) as rated_participants,
        regexp_extract_all(lower(tournaments.software), '\p{L}+') as software_words,
        -- Any run of words may name the program: "Herzog's Swiss Manager 15" is Swiss-Manager.
        -- In format 1 it had to begin with the first.
        flatten([
            [
                array_to_string(software_words[first_word:last_word], '')
                for last_word in range(first_word, first_word + 9)
            ]
            for first_word in generate_series(
                1, case when {{ since_format(2) }} then len(software_words) else 1 end
            )
        ]) as written_names,
        written_names || [
            {{ respelt('name', other_names) }}
            for name in written_names if {{ since_format(2) }}
        ] as software_names
    from {{ source('period', 'tournaments') }} as tournaments
    left join turnout on tournaments.tournament_id = turnout.tournament_id
),

tested as (
    select
        tournaments.*,
        -- Art. 5.1, and 6.4 for a foreign tournament
        tournaments.start_date - tournaments.announced_on >= case
            when tournaments.kind = 'foreign' then rulebook.foreign_notice_days
            else rulebook.notice_days
        end as is_announced_in_time,
        -- Art. 5.2
        coalesce(tournaments.minutes_to_move_60 >= rulebook.min_minutes_to_move_60, false)
            as is_long_enough,
        -- Art. 5.2
        tournaments.kind = 'foreign' or tournaments.system != 'swiss' or coalesce(list_has_any(
            tournaments.software_names,
            [
                regexp_replace(lower(program), '\P{L}', '', 'g')
                for program in rulebook.recognised_software
            ]
        ), false) as has_recognised_software,
        -- Art. 5.2
        tournaments.kind = 'foreign'
        or tournaments.rated_participants
        >= rulebook.min_rated_share::decimal(9, 6) * tournaments.participants as has_enough_rated
    from tournaments
    cross join {{ source('period', 'rulebook') }} as rulebook
),

failures as (
    select
        *,
        list_filter([
            case when not is_announced_in_time then 'announced_late' end,
            case when not fide_rules then 'not_fide_rules' end,
            case when not is_long_enough then 'time_control_too_short' end,
            case when not has_recognised_software then 'software_not_recognised' end,
            case when not has_enough_rated then 'too_few_rated' end
        ], lambda test: test is not null) as failed_tests,
        case ruling
            when 'exclude' then 'excluded' when 'accept' then null else failed_tests[1]
        end as reason
    from tested
)

select
    tournament_id,
    participants,
    rated_participants,
    failed_tests,
    case when reason is null then 'accepted' else 'rejected' end as status,
    reason
from failures
