with months as (
    select
        tournament_id,
        case when placed_by = 'tournament' then list_day end as list_day,
        unnest(generate_series(
            date_trunc('month', start_date), date_trunc('month', end_date), interval 1 month
        )) as period_month
    from {{ ref('stg_tournaments') }}
),

opening as (
    select coalesce(min(list_id), '') as opening_list_id from {{ ref('opening_list') }}
),

bounds as (
    select
        opening.opening_list_id,
        greatest(run.published_through, opening.opening_list_id) as last_closed,
        {{ next_list("nullif(last_closed, '')") }} as first_unpublished
    from {{ source('working', 'run') }} as run
    cross join opening
),

by_date as (
    select
        *,
        {{ list_holding('coalesce(list_day, period_month)') }} as own_list_id
    from months
)

select
    by_date.tournament_id,
    by_date.period_month,
    case
        when rulings.moved_to > bounds.last_closed then rulings.moved_to
        when by_date.own_list_id <= bounds.opening_list_id then by_date.own_list_id
        -- Art. 2.2: a late arrival goes to the first unpublished list.
        else greatest(by_date.own_list_id, bounds.first_unpublished)
    end as list_id,
    coalesce(rulings.moved_to, by_date.own_list_id) as announced_list_id
from by_date
cross join bounds
left join {{ ref('stg_rulings') }} as rulings on by_date.tournament_id = rulings.tournament_id
