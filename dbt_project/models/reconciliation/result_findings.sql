{{ config(materialized='ephemeral') }}

with reports as (
    select
        reports.*,
        verdicts.waits_because,
        verdicts.is_outdated,
        verdicts.is_correction,
        tournaments.rated_by = 'round' as is_by_round,
        min(reports.load_id) over (partition by reports.tournament_id) as first_load_id
    from {{ ref('stg_reports') }} as reports
    left join {{ source('draft', 'report_verdicts') }} as verdicts
        on reports.report_id = verdicts.report_id
    inner join {{ ref('stg_tournaments') }} as tournaments
        on reports.tournament_id = tournaments.tournament_id
    anti join {{ ref('stg_rulings') }} as rulings
        on reports.tournament_id = rulings.tournament_id and rulings.ruling = 'exclude'
),

standing as (
    select * from {{ source('draft', 'standing_reports') }}
),

unsaid as materialized (
    select
        reports.* exclude (path),  -- noqa: RF02
        departed.* exclude (file_id, sha256, left_in_load),  -- noqa: RF02
        'results:' || reports.tournament_id as all_results,
        {{ file_version('all_results', 'reports.sha256') }} as these_results
    from reports
    inner join {{ ref('departed_files') }} as departed on reports.file_id = departed.file_id
    semi join standing on reports.report_id = standing.report_id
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
    left join standing
        on unsaid.report_id = standing.report_id and later.report_id = standing.rival_id
    where
        later.load_id <= unsaid.left_in_load
        and (unsaid.is_overwritten or not unsaid.is_inbox_emptied)
        and unsaid.left_in_load < {{ or_never('later.left_in_load') }}
        and (
            later.is_refused and later.is_in_inbox
            and (unsaid.is_overwritten or not unsaid.is_by_round)
            or standing.rival_id is not null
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
    inner join standing on unsaid.report_id = standing.report_id
    inner join reports as earlier
        on standing.rival_id = earlier.report_id and unsaid.load_id > earlier.load_id
    where not unsaid.is_overwritten and unsaid.left_in_load < {{ or_never('earlier.left_in_load') }}
),

-- A file that keeps a tournament was edited, and not used afresh.
edited as (
    select distinct departed.file_id
    from {{ ref('departed_files') }} as departed
    inner join reports as earlier on departed.file_id = earlier.file_id
    semi join reports as later
        on departed.next_file_id = later.file_id and earlier.tournament_id = later.tournament_id
    -- A league's next round may come under the same name.
    where not earlier.is_by_round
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
                unsaid.is_by_round or unsaid.first_load_id <= unsaid.loaded_for_list_before,
                unsaid.these_results, unsaid.all_results
            )
        ) as message,
        true as stops_preview
    from unsaid
    left join edited on unsaid.file_id = edited.file_id
    where
        unsaid.is_overwritten
        -- An office may empty its inbox, or use one name for each period's results.
        and (edited.file_id is not null or not unsaid.is_inbox_emptied)
        and unsaid.loaded_for_list_before < case
            when unsaid.is_correction or unsaid.is_by_round then unsaid.load_id
            else unsaid.first_load_id
        end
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
    inner join standing on resent.report_id = standing.report_id
    inner join reports as corrected on standing.rival_id = corrected.report_id
    inner join {{ ref('stg_claimed_reports') }} as original
        on
            resent.tournament_id = original.tournament_id
            and resent.load_id > original.load_id
            and resent.load_id in original.names_lost_in_loads
    anti join standing as changed
        on resent.report_id = changed.report_id and original.report_id = changed.rival_id
    where
        {{ since_format(2) }}
        and corrected.load_id < resent.load_id
        and standing.is_rival_newer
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
