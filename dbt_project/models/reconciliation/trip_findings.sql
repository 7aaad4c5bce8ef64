{{ config(materialized='ephemeral') }}

with trips as (
    select
        tournaments.*,
        tournaments.tournament_id in (
            select reports.tournament_id from {{ ref('stg_claimed_reports') }} as reports
        ) as is_reported
    from {{ ref('stg_tournaments') }} as tournaments
    anti join {{ ref('stg_rulings') }} as rulings
        on
            tournaments.tournament_id = rulings.tournament_id
            and (rulings.ruling = 'exclude' or rulings.waiver_id is not null)
    where tournaments.kind = 'foreign' and {{ since_format(2) }} and {{ under('fse') }}
)

-- Nobody is on two trips at once, and the one with no results costs points (Art. 8.2).
select
    'second_thought' as kind,
    trips.member_code,
    trips.tournament_id,
    'announced twice' as subject,
    format(
        'Member {0} is announced for {1} and for {2} on the same days. No results of {1} have '
        || 'come, which costs points. If it is one trip: withdraw "tournaments:{3}".',
        trips.member_code, trips.tournament_id, min(other_trips.tournament_id), trips.tournament_key
    ) as message,
    true as stops_list,
    false as stops_preview
from trips
inner join trips as other_trips
    on
        trips.member_code = other_trips.member_code
        and trips.start_date <= other_trips.end_date
        and trips.end_date >= other_trips.start_date
inner join {{ source('working', 'run') }} as run on trips.end_date < run.today
where
    not trips.is_reported
    and (other_trips.is_reported or trips.announcement_number < other_trips.announcement_number)
group by trips.member_code, trips.tournament_id, trips.tournament_key
