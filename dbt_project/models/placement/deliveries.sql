with reports as (
    select * from {{ ref('stg_reports') }}
    where not is_refused
),

dated_outside as (
    select
        report_id,
        2 * count_if(is_dated_outside) > count(*) as is_mostly_outside
    from {{ ref('stg_games') }}
    group by report_id
),

followed as (
    select
        *,
        min(load_id) over (
            partition by tournament_id order by load_id
            range between 1 following and unbounded following
        ) as next_load_id
    from reports
),

-- A confirmation covers what had come by then, unless it had been taken back and replaced.
confirmed as (
    select followed.report_id
    from followed
    inner join {{ ref('stg_decisions') }} as decisions
        on
            followed.tournament_id = decisions.tournament_id
            and followed.load_id <= decisions.first_load_id
    where
        decisions.action = 'confirm'
        and decisions.revoked_by is null
        and not coalesce(
            followed.removed_in_load <= decisions.first_load_id
            and followed.next_load_id <= decisions.first_load_id,
            false
        )
),

-- Results that a list has rated were good then, and nothing later puts them back in doubt.
published as (
    select unnest(report_ids) as report_id
    from {{ source('sealed', 'tournaments') }}
    where list_id <= {{ published_through() }}
),

trusted as (
    select report_id from confirmed
    union
    select report_id from published
)

select
    reports.report_id,
    reports.tournament_id,
    reports.load_id,
    reports.removed_in_load,
    tournaments.rated_by = 'round' as is_by_round,
    coalesce(dated_outside.is_mostly_outside, false) as is_mostly_outside,
    trusted.report_id is not null as is_trusted,
    count(*) over (partition by reports.tournament_id) > 1 as has_rivals
from reports
inner join {{ ref('stg_tournaments') }} as tournaments
    on reports.tournament_id = tournaments.tournament_id
left join dated_outside on reports.report_id = dated_outside.report_id
left join trusted on reports.report_id = trusted.report_id
