-- Art. 6.2 and 6.3. An unlisted member may be rated in one tournament and not yet in another.
select
    participant_id,
    member_code
from {{ source('period', 'ratings') }}
where rating is null or status = 'unlisted'
