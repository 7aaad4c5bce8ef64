with dated_outside as (
    select
        'dated_outside' as kind,
        tournament_id,
        '' as subject,
        format(
            '{} games of {} are dated outside the announced dates, and count as of its last day. '
            || 'If that is wrong, have the results or the announcement corrected.',
            count(*), tournament_id
        ) as message
    from {{ source('working', 'games') }}
    where is_dated_outside
    group by tournament_id
),

waiting as (
    select
        case
            when verdicts.waits_because = 'conflicting_results' then 'conflicting_results'
            else 'awaiting_confirmation'
        end as kind,
        reports.tournament_id,
        reports.load_id || reports.path as subject,
        reports.path || case verdicts.waits_because
            when 'conflicting_results'
                then
                    ' came together with other results for the same games. '
                    || 'Remove the wrong file from the inbox, or send the right results again.'
            when 'fewer_games' then ' has fewer games than the results that it would replace.'
            when 'other_pairings'
                then ' shares under half of the pairings of the results that it would replace.'
            when 'dated_outside' then ' is mostly dated outside the announced dates.'
        end
        || case
            when verdicts.waits_because = 'conflicting_results' then ''
            else ' If it is right, file a confirm decision; if not, send the right results.'
        end as message
    from {{ source('working', 'report_verdicts') }} as verdicts
    inner join {{ ref('stg_reports') }} as reports on verdicts.report_id = reports.report_id
    where verdicts.waits_because is not null and not verdicts.is_outdated
),

-- A hold cannot take back what a list has rated.
other_clocks as (
    select
        'time_control_differs' as kind,
        holds.tournament_id,
        '' as subject,
        format(
            'The latest results of {} give a time control on the other side of the minimum than '
            || 'it was rated with. Correct the announcement, or file a confirm decision.',
            holds.tournament_id
        ) as message
    from {{ ref('holds') }} as holds
    semi join {{ source('working', 'tournaments') }} as placed
        on holds.tournament_id = placed.tournament_id
    where holds.reason = 'time_control_differs'
),

judged as (
    {{ as_last_sealed(source('sealed', 'tournaments')) }}
),

counts_for_nobody as (
    select
        'counts_for_nobody' as kind,
        judged.tournament_id,
        judged.period_id as subject,
        format(
            '{} is accepted for list {}, but no game of it counts. '
            || 'Check that the results give the members'' codes or FIDE ids.'
            || if(
                {{ under('fse') }} and judged.kind != 'foreign',
                ' If hardly anyone is rated, an estimate decision makes the games count.', ''
            ),
            judged.tournament_id, judged.period_id
        ) as message
    from judged
    where judged.status = 'accepted' and judged.counted_games = 0
)

select * from dated_outside
union all
select * from waiting
union all
select * from counts_for_nobody
union all
select * from other_clocks
