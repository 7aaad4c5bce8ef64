-- Where a player's stated rating changes, that of their first round counts.
with participants as (
    select
        participant_id,
        tournament_id,
        member_code,
        min(rating_holder) as rating_holder,
        arg_min(stated_fide_rating, (first_round, stated_fide_rating)) as stated_fide_rating,
        arg_min(stated_national_rating, (first_round, stated_national_rating))
            as stated_national_rating
    from {{ source('period', 'entrants') }}
    group by participant_id, tournament_id, member_code
),

-- An estimate that names no member is for all the others of its tournament.
estimates as (
    select
        decisions.tournament_id,
        coalesce(kept_codes.merged_into, decisions.member_code) as member_code,
        arg_max(decisions.value, decisions.precedence)::integer as estimate
    from {{ ref('stg_decisions') }} as decisions
    left join {{ source('period', 'kept_codes') }} as kept_codes
        on decisions.member_code = kept_codes.member_code
    where decisions.action = 'estimate' and decisions.revoked_by is null
    group by all
)

select
    participants.*,
    coalesce(own.estimate, common.estimate) as decided_estimate
from participants
left join estimates as own
    on participants.tournament_id = own.tournament_id and participants.member_code = own.member_code
left join estimates as common
    on participants.tournament_id = common.tournament_id and common.member_code is null
