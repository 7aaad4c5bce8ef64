with turnout as (
    select
        ratings.tournament_id,
        count(*) as participants,
        count(ratings.rating) as rated_participants,
        max(ratings.rating) as top_rating,
        max(ratings.rating) filter (where ratings.is_woman) as top_womans_rating
    from {{ source('period', 'ratings') }} as ratings
    semi join {{ ref('game_sides') }} as sides
        on ratings.participant_id = sides.participant_id and sides.is_played
    group by ratings.tournament_id
),

tested as (
    select
        events.tournament_id,
        events.ruling,
        coalesce(turnout.participants, 0) as participants,
        coalesce(turnout.rated_participants, 0) as rated_participants,
        -- No decision can make these games into games of this series.
        list_filter([
            -- 1.1
            case
                when (
                    events.minutes_to_move_60
                    between rules.min_minutes_to_move_60 and rules.max_minutes_to_move_60
                ) is not true then 'other_rate_of_play'
            end,
            -- 1.2
            case
                when events.first_control_moves < rules.min_first_control_moves
                    then 'first_control_too_short'
            end,
            -- 6.1
            case
                when events.system = 'match' and turnout.rated_participants < turnout.participants
                    then 'match_with_unrated'
            end
        ], lambda test: test is not null) as firm_failures,  -- noqa: RF02
        list_filter([
            case when not events.fide_rules then 'not_fide_rules' end,
            -- 0.2. A trip abroad is registered by its host.
            case
                when
                    events.kind != 'foreign' and events.days_announced_ahead < case
                        when
                            turnout.top_rating > rules.top_rating
                            or turnout.top_womans_rating > rules.top_womans_rating
                            then rules.top_notice_days
                        else rules.notice_days
                    end
                    then 'announced_late'
            end,
            -- 9.1
            case
                when
                    date_diff('month', events.end_date, rules.publication_date)
                    > rules.reporting_lists
                    then 'reported_too_late'
            end
        ], lambda test: test is not null) as excusable_failures  -- noqa: RF02
    from {{ source('period', 'tournaments') }} as events
    cross join {{ source('period', 'rulebook') }} as rules
    left join turnout on events.tournament_id = turnout.tournament_id
),

judged as (
    select
        *,
        firm_failures || excusable_failures as failed_tests,
        case ruling
            when 'exclude' then 'excluded' when 'accept' then firm_failures[1] else failed_tests[1]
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
from judged
