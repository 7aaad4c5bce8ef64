with decisions as (
    select * from {{ ref('stg_decisions') }}
    where not is_for_other_series
),

taken as (
    select * from {{ source('sealed', 'decisions') }}
),

about_players as (
    select
        *,
        try_cast(value as double) as points,
        case when action = 'merge' then value end as other_code,
        -- A merge that is known to be wrong is never made, and one that was is undone at once.
        action = 'merge' and {{ since_format(2) }} as is_undone_apart
    from decisions
    where action in ('introduce', 'reinstate', 'deduct', 'adjust', 'merge', 'remove')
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
        about_players.revoked_on
    from about_players
    anti join taken on about_players.decision_id = taken.decision_id
    where not (about_players.is_undone_apart and about_players.revoked_by is not null)
),

-- A revocation carries the values of the decision that it reverses.
reversals as (
    select
        about_players.revoked_by as decision_id,
        about_players.revoked_on as decided_on,
        'revoke' as action,
        about_players.member_code,
        about_players.other_code,
        about_players.tournament_id,
        taken.points,
        about_players.action as revoked_action,
        taken.list_id as taken_in,
        taken.rating_before,
        taken.peak_before
    from about_players
    inner join taken on about_players.decision_id = taken.decision_id
    where
        taken.lapsed_because is null
        and about_players.revoked_by is not null
        and not about_players.is_undone_apart
    union all by name
    select
        withdrawn_by as decision_id,
        date '0001-01-01' as decided_on,
        'revoke' as action,
        member_code,
        'entry' as revoked_action
    from {{ ref('unfounded_entries') }}
    where withdrawn_by is not null
)

select * from pending  -- noqa: AM07
union all by name
select reversals.* from reversals
anti join taken on reversals.decision_id = taken.decision_id
