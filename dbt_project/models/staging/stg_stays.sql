select
    paths.path,
    paths.sha256,
    paths.saved_at,
    paths.load_id as from_load,
    lead(paths.load_id) over (partition by paths.path order by paths.load_id) as until_load,
    -- Such a file is a message, and not one that the office keeps. Its stay never ends.
    receipts.load_id is not null as has_receipt
from {{ source('raw', 'paths') }} as paths
left join {{ source('raw', 'receipts') }} as receipts on paths.load_id = receipts.load_id
qualify paths.sha256 is not null
