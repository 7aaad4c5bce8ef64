select
    list_id,
    member_code
from {{ source('sealed', 'standings') }}
where {{ under('fide') }} and is_inactive
