with decisions as (
    select * from {{ ref('stg_decisions') }}
),

taken as (
    select * from {{ source('sealed', 'decisions') }}
),

about_players as (
    select
        *,
        try_cast(value as double) as points,
        case when action = 'merge' then value end as other_code
    from decisions
    where action in ('introduce', 'reinstate', 'deduct', 'adjust', 'merge')
),

pending as (
    select
        about_players.decision_id,
        about_players.decided_on,
        about_players.action,
        about_players.member_code,
        about_players.other_code,
        about_players.tournament_id,
        about_players.points,
        revocations.decided_on as revoked_on
    from about_players
    anti join taken on about_players.decision_id = taken.decision_id
    left join decisions as revocations on about_players.revoked_by = revocations.decision_id
),

-- A revocation carries the values of the decision that it reverses.
reversals as (
    select
        revocations.decision_id,
        revocations.decided_on,
        revocations.action,
        about_players.member_code,
        about_players.other_code,
        about_players.tournament_id,
        taken.points,
        about_players.action as revoked_action,
        taken.rating_before,
        taken.peak_before
    from about_players
    inner join taken on about_players.decision_id = taken.decision_id
    inner join decisions as revocations on about_players.revoked_by = revocations.decision_id
    anti join taken as reversed on revocations.decision_id = reversed.decision_id
    where taken.lapsed_because is null
)

select * from pending  -- noqa: AM07
union all by name
select * from reversals
