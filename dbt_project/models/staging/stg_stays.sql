select
    path,
    sha256,
    saved_at,
    load_id as from_load,
    lead(load_id) over (partition by path order by load_id) as until_load
from {{ source('raw', 'paths') }}
qualify sha256 is not null
