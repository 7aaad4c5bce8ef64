-- Where an unpublished game goes depends on what is published, which no stamp tells.
with published as (
    select
        tournament_id,
        period_id
    from {{ source('sealed', 'tournaments') }}
    where list_id <= {{ published_through() }}
),

settled as (
    select placed.tournament_id
    from {{ source('working', 'tournaments') }} as placed
    left join published
        on placed.tournament_id = published.tournament_id and placed.list_id = published.period_id
    group by placed.tournament_id
    having count(published.period_id) = count(*)
)

select hash(tournaments.tournament_id) as unit
from {{ ref('stg_tournaments') }} as tournaments
anti join settled on tournaments.tournament_id = settled.tournament_id
