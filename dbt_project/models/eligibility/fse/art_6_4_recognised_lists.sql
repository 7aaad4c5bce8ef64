select
    ratings.*,
    ratings.source = 'FIDE' as is_fide
from {{ source('period', 'foreign_ratings') }} as ratings
cross join {{ source('period', 'rulebook') }} as rulebook
where
    -- Art. 6.4
    list_contains(rulebook.recognised_lists, ratings.source)
    or ratings.source != 'FIDE' and list_contains(rulebook.recognised_lists, 'national')
