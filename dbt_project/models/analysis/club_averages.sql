select
    list_id,
    club,
    count(*) as players,
    round(avg(rating), 1) as mean_rating,
    max(rating) as top_rating
from {{ ref('rating_history') }}
where club is not null
group by list_id, club
