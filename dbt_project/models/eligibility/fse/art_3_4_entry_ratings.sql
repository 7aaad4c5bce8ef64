-- Art. 3.4: the latest FIDE rating, else the latest national one. A stated rating lists nobody.
select
    ratings.rating_holder as member_code,
    arg_max(ratings.rating, (ratings.is_fide, ratings.valid_from, ratings.rating)) as entry_rating
from {{ ref('art_6_4_recognised_lists') }} as ratings
cross join {{ source('period', 'rulebook') }} as rulebook
-- What a member was taken off the list with does not put them back on it.
anti join {{ ref('stg_decisions') }} as removals
    on
        ratings.rating_holder = removals.member_code
        and removals.action = 'remove'
        and removals.revoked_by is null
        and not removals.is_for_other_series
        and ratings.valid_from <= removals.decided_on
        and rulebook.publication_date >= removals.decided_on
where ratings.valid_from <= rulebook.period_start and rulebook.period_start < ratings.valid_until
group by ratings.rating_holder
