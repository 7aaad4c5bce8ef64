-- Art. 7.2: a trip that is rated by round costs its fee once.
with billed_elsewhere as (
    select tournament_id from {{ source('sealed', 'fees') }}
    where period_id != {{ period_id() }}
    group by tournament_id
    having sum(centimes) > 0
)

select
    tournaments.*,
    billed_elsewhere.tournament_id is not null as is_billed_elsewhere
from {{ source('working', 'tournaments') }} as tournaments
left join billed_elsewhere on tournaments.tournament_id = billed_elsewhere.tournament_id
where tournaments.list_id = {{ period_id() }}
