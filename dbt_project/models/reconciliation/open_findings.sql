with dismissed as (
    select upper(value) as item_id from {{ ref('stg_decisions') }}
    where action = 'dismiss' and revoked_by is null
),

acknowledged as (
    select item_id from {{ source('sealed', 'second_thoughts') }}
    where list_id <= {{ published_through() }}
)

select
    found.item_id,
    found.kind,
    found.message || ' If it is as it should be: dismiss ' || found.item_id || '.' as cause
from {{ source('working', 'second_thoughts') }} as found
inner join {{ source('working', 'run') }} as run
    on if(run.rated_through > run.published_through, found.stops_list, found.stops_preview)
anti join dismissed on found.item_id = dismissed.item_id
anti join acknowledged on found.item_id = acknowledged.item_id
