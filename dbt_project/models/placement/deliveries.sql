with readable as (
    select * from {{ ref('stg_reports') }}
    where not is_refused
),

-- The office put the earlier results back, and took these away.
swapped_out as (
    select later.report_id
    from readable as later
    inner join readable as earlier
        on later.tournament_id = earlier.tournament_id and later.load_id > earlier.load_id
    semi join {{ ref('stg_tournaments') }} as tournaments
        on later.tournament_id = tournaments.tournament_id and tournaments.rated_by = 'tournament'
    inner join {{ source('raw', 'loads') }} as sent on later.load_id = sent.load_id
    inner join {{ source('raw', 'loads') }} as put_back
        on earlier.last_came_in_load = put_back.load_id
    where
        {{ since_format(2) }}
        and (later.adds_rounds or earlier.adds_rounds) is not true
        -- A run on another folder in between takes nothing away, and puts nothing back.
        and sent.is_from_elsewhere = put_back.is_from_elsewhere
        and earlier.removed_in_load < later.left_in_load
        and earlier.last_came_in_load <= later.left_in_load
        and later.left_in_load < {{ or_never('earlier.left_in_load') }}
),

reports as (
    select readable.* from readable
    anti join swapped_out on readable.report_id = swapped_out.report_id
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

last_published as (
    select distinct unnest(report_ids) as report_id
    from ({{ as_last_published(source('sealed', 'tournaments')) }}) as tournaments
    where {{ since_format(2) }}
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
    case when {{ since_format(2) }} then reports.left_in_load else reports.removed_in_load end
        as removed_in_load,
    last_published.report_id is not null as is_last_published,
    tournaments.rated_by = 'round' or reports.adds_rounds as is_by_round,
    reports.format_version >= 2 as may_correct_boards,
    coalesce(dated_outside.is_mostly_outside, false) as is_mostly_outside,
    trusted.report_id is not null as is_trusted,
    count(*) over (partition by reports.tournament_id) > 1 as has_rivals
from reports
inner join {{ ref('stg_tournaments') }} as tournaments
    on reports.tournament_id = tournaments.tournament_id
left join dated_outside on reports.report_id = dated_outside.report_id
left join trusted on reports.report_id = trusted.report_id
left join last_published on reports.report_id = last_published.report_id
