{{ config(materialized='ephemeral') }}

with reports as (
    select
        reports.*,
        verdicts.waits_because,
        verdicts.is_outdated,
        verdicts.is_correction,
        tournaments.rated_by = 'round' or reports.adds_rounds as is_by_round,
        {{ list_holding('tournaments.end_date') }} as own_list_id,
        min(reports.load_id) over by_tournament as first_load_id,
        min(reports.path) over by_tournament = max(reports.path) over by_tournament as has_one_name
    from {{ ref('stg_reports') }} as reports
    left join {{ source('working', 'report_verdicts') }} as verdicts
        on reports.report_id = verdicts.report_id
    inner join {{ ref('stg_tournaments') }} as tournaments
        on reports.tournament_id = tournaments.tournament_id
    anti join {{ ref('stg_rulings') }} as rulings
        on reports.tournament_id = rulings.tournament_id and rulings.ruling = 'exclude'
    window by_tournament as (partition by reports.tournament_id)
),

current_reports as (
    select * from {{ source('working', 'current_reports') }}
),

unsaid as materialized (
    select
        reports.* exclude (path),  -- noqa: RF02
        departed.* exclude (file_id, sha256, left_in_load),  -- noqa: RF02
        'results:' || reports.tournament_id as all_results,
        {{ file_version('all_results', 'reports.sha256') }} as these_results
    from reports
    inner join {{ ref('departed_files') }} as departed on reports.file_id = departed.file_id
    semi join current_reports on reports.report_id = current_reports.report_id
),

-- Later results have taken the file's place in the inbox, but wait or were refused.
not_replaced as (
    select
        unsaid.report_id,
        1 as precedence,
        if(later.is_refused, 'second_thought', 'awaiting_confirmation') as kind,
        later.load_id || later.path as subject,
        format(
            '{} {}, so the results of {} still count as they were before, in a file that has '
            || 'gone. {} To take the earlier ones back: withdraw "{}".',
            later.path,
            if(later.is_refused, 'is refused', 'waits (' || later.waits_because || ')'),
            unsaid.tournament_id,
            if(later.is_refused, 'Have it mended.', 'If it is right, file a confirm decision.'),
            unsaid.these_results
        ) as message,
        false as stops_preview
    from unsaid
    inner join reports as later
        on unsaid.tournament_id = later.tournament_id and unsaid.load_id < later.load_id
    left join current_reports
        on
            unsaid.report_id = current_reports.report_id
            and later.report_id = current_reports.rival_id
    where
        later.load_id <= unsaid.left_in_load
        and (unsaid.is_overwritten or not unsaid.is_inbox_emptied)
        and unsaid.left_in_load < {{ or_never('later.left_in_load') }}
        and (
            later.is_refused and later.is_in_inbox
            and (unsaid.is_overwritten or not unsaid.is_by_round)
            or current_reports.rival_id is not null
            and later.waits_because != 'conflicting_results' and not later.is_outdated
        )
),

removed as (
    select
        unsaid.report_id,
        2 as precedence,
        'second_thought' as kind,
        concat_ws('|', unsaid.sha256, unsaid.left_in_load) as subject,
        format(
            '{} has left the inbox, but its results of {} count over those of {}, which was '
            || 'there after it. To take them back: withdraw "{}".',
            unsaid.path, unsaid.tournament_id, earlier.path, unsaid.these_results
        ) as message,
        true as stops_preview
    from unsaid
    inner join current_reports on unsaid.report_id = current_reports.report_id
    inner join reports as earlier
        on current_reports.rival_id = earlier.report_id and unsaid.load_id > earlier.load_id
    where
        not (unsaid.is_overwritten or earlier.has_receipt)
        and unsaid.left_in_load < {{ or_never('earlier.left_in_load') }}
),

-- Those that were overwritten with something that came since the last list.
fresh as materialized (
    select * from unsaid
    where
        is_overwritten
        and loaded_for_list_before < if(is_correction or is_by_round, load_id, first_load_id)
),

-- Each of them beside each report of its own file, and of the next one under that name.
neighbours as materialized (
    select
        reports.*,
        fresh.report_id as lost_id,
        reports.file_id = fresh.next_file_id as is_next
    from fresh
    inner join reports on reports.file_id in (fresh.file_id, fresh.next_file_id)
),

rounds as (
    select distinct
        neighbours.lost_id,
        neighbours.tournament_id,
        neighbours.is_next,
        -- A league's next round may come under the same name.
        case when neighbours.is_by_round then games.round end as round
    from {{ source('raw', 'games') }} as games
    inner join neighbours on games.report_id = neighbours.raw_report_id
),

-- A file that keeps a tournament or a round was edited, and not used afresh.
edited as (
    select distinct lost_id from rounds
    qualify count(*) over (partition by lost_id, tournament_id, round) > 1
),

compared as (
    select distinct
        report_id,
        raw_report_id
    from neighbours
),

contents as (
    {{ report_contents('compared') }}
),

-- A period's results may come before the list of the period before is out.
moved_on as (
    select neighbours.lost_id
    from neighbours
    inner join fresh on neighbours.lost_id = fresh.report_id
    inner join contents on neighbours.report_id = contents.report_id
    inner join contents as lost on neighbours.lost_id = lost.report_id
    where neighbours.is_next
    group by neighbours.lost_id
    having bool_and(neighbours.own_list_id > fresh.own_list_id and contents.content != lost.content)
),

overwritten as (
    select
        unsaid.report_id,
        3 as precedence,
        'second_thought' as kind,
        concat_ws('|', unsaid.sha256, unsaid.left_in_load) as subject,
        format(
            '{} no longer has results of {} that it had. They still count. '
            || 'To take them back: withdraw "{}".',
            unsaid.path,
            unsaid.tournament_id,
            if(
                unsaid.has_one_name
                and not unsaid.is_by_round
                and unsaid.first_load_id > unsaid.loaded_for_list_before,
                unsaid.all_results, unsaid.these_results
            )
        ) as message,
        true as stops_preview
    from fresh as unsaid
    left join edited on unsaid.report_id = edited.lost_id
    left join moved_on on unsaid.report_id = moved_on.lost_id
    -- An office may empty its inbox, or use one name for each period's results.
    where edited.lost_id is not null or not unsaid.is_inbox_emptied and moved_on.lost_id is null
),

-- An edited file is read whole, with the results that another file had corrected.
reverted as (
    select
        resent.report_id,
        4 as precedence,
        'second_thought' as kind,
        'reverted|' || resent.sha256 as subject,
        format(
            '{} was saved again, so its old results of {} count once more over the later ones in '
            || '{}. To take them back: withdraw "{}".',
            resent.path,
            resent.tournament_id,
            corrected.path,
            {{ file_version("'results:' || resent.tournament_id", 'resent.sha256') }}
        ) as message,
        true as stops_preview
    from reports as resent
    inner join current_reports on resent.report_id = current_reports.report_id
    inner join reports as corrected on current_reports.rival_id = corrected.report_id
    inner join {{ ref('stg_claimed_reports') }} as original
        on
            resent.tournament_id = original.tournament_id
            and resent.load_id > original.load_id
            and resent.load_id in original.names_lost_in_loads
    anti join current_reports as changed
        on resent.report_id = changed.report_id and original.report_id = changed.rival_id
    where
        {{ since_format(2) }}
        and corrected.load_id < resent.load_id
        and current_reports.is_rival_newer
        and {{ or_never('corrected.left_in_load') }} >= {{ or_never('resent.left_in_load') }}
),

signs as (
    select * from reverted
    union all
    select * from not_replaced
    union all
    select * from removed
    union all
    select * from overwritten
)

select
    signs.kind,
    reports.tournament_id,
    signs.subject,
    signs.message,
    true as stops_list,
    signs.stops_preview
from signs
inner join reports on signs.report_id = reports.report_id
qualify row_number() over (
    partition by signs.report_id order by signs.precedence, signs.message
) = 1
