with participants as (
    select * from {{ source('period', 'participants') }}
),

loaded as (
    select
        participants.participant_id,
        max(ratings.rating) filter (where ratings.is_fide) as fide_rating,
        arg_max(ratings.rating, (ratings.valid_from, ratings.rating))
        filter (where not ratings.is_fide) as national_rating
    from participants
    inner join {{ source('period', 'tournaments') }} as tournaments
        on participants.tournament_id = tournaments.tournament_id
    inner join {{ ref('art_6_4_recognised_lists') }} as ratings
        on participants.rating_holder = ratings.rating_holder
    where
        ratings.valid_from <= tournaments.start_date
        and tournaments.start_date < ratings.valid_until
    group by participants.participant_id
),

known as (
    select
        participants.participant_id,
        participants.tournament_id,
        participants.member_code,
        opening.status,
        case when opening.status = 'listed' then opening.rating end as fse,
        loaded.fide_rating as fide,
        loaded.national_rating as national,
        -- Art. 6.4 (ours): what the results state counts for guests only.
        case
            when participants.member_code is null and 'FIDE' in rulebook.recognised_lists
                then participants.stated_fide_rating
        end as stated_fide,
        case
            when participants.member_code is null and 'national' in rulebook.recognised_lists
                then participants.stated_national_rating
        end as stated_national,
        -- Art. 6.2 and 6.3: the commission may give estimates, but none counts abroad (6.4).
        case when tournaments.kind != 'foreign' then participants.decided_estimate end as estimate
    from participants
    left join {{ source('period', 'tournaments') }} as tournaments
        on participants.tournament_id = tournaments.tournament_id
    cross join {{ source('period', 'rulebook') }} as rulebook
    left join {{ source('period', 'opening') }} as opening
        on participants.member_code = opening.member_code
    left join loaded on participants.participant_id = loaded.participant_id
)

-- Art. 6.4: the FSE rating, else FIDE's, else another national one.
select
    participant_id,
    tournament_id,
    member_code,
    status,
    coalesce(fse, fide, stated_fide, national, stated_national, estimate) as rating,
    case
        when fse is not null then 'fse'
        when fide is not null then 'fide'
        when stated_fide is not null then 'stated_fide'
        when national is not null then 'national'
        when stated_national is not null then 'stated_national'
        when estimate is not null then 'estimate'
    end as rating_source
from known
