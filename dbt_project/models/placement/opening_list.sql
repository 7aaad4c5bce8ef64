-- The opening table's list. Without one, a FIDE series opens from one of FIDE's own.
select
    coalesce(
        (select min(opening.list_id) from {{ ref('stg_opening') }} as opening),
        (
            select min(lists.list_id) from ({{ published_lists() }}) as lists
            where lists.is_opening
        ),
        case
            when run.published_through = '' then coalesce(run.opening_list_id, (
                select min(lists.list_id) from {{ ref('stg_fide_lists') }} as lists
                where lists.source = run.official_source
            ))
        end
    ) as list_id
from {{ source('working', 'run') }} as run
