with fines as (
    select decisions.* from {{ ref('stg_decisions') }} as decisions
    where decisions.action = 'fine'
),

billed as (
    select * from {{ source('sealed', 'fines') }}
),

-- Art. 5.4: whoever pays the fee pays the fine.
due as (
    select
        fines.decision_id,
        fines.tournament_id,
        if(tournaments.kind = 'foreign', tournaments.member_code, tournaments.director)
            as billed_to,
        (100 * fines.value::decimal(12, 2))::integer as centimes
    from fines
    inner join {{ ref('stg_tournaments') }} as tournaments
        on fines.tournament_id = tournaments.tournament_id
    inner join {{ source('period', 'rulebook') }} as rulebook
        on fines.decided_on <= rulebook.publication_date
    where (fines.revoked_on <= rulebook.publication_date) is not true
    union all
    select
        fines.revoked_by as decision_id,
        billed.tournament_id,
        billed.billed_to,
        -billed.centimes as centimes
    from fines
    inner join billed on fines.decision_id = billed.decision_id
    inner join {{ source('period', 'rulebook') }} as rulebook
        on fines.revoked_on <= rulebook.publication_date
)

select due.* from due
anti join billed on due.decision_id = billed.decision_id
