-- Where a player's stated rating changes, that of their first round counts.
select
    participant_id,
    tournament_id,
    member_code,
    min(rating_holder) as rating_holder,
    arg_min(stated_fide_rating, (first_round, stated_fide_rating)) as stated_fide_rating,
    arg_min(stated_national_rating, (first_round, stated_national_rating)) as stated_national_rating
from {{ source('period', 'entrants') }}
group by participant_id, tournament_id, member_code
