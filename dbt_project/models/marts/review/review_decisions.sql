with decisions as (
    select * from {{ ref('stg_decisions') }}
    where
        (revoked_by is null or action = 'revoke')
        and withdrawn_by is null
        and not is_for_other_series
),

revoked as (
    select
        {{ key_of('decision_id') }} as decision_key,
        action
    from {{ ref('stg_decisions') }}
),

used_links as (
    select distinct link_id from {{ ref('entrants') }}
),

reported as (
    select distinct tournament_id from {{ ref('stg_reports') }}
    where not is_refused
),

placed as (
    select
        tournament_id,
        list(list_id) as list_ids
    from {{ source('working', 'tournaments') }}
    group by tournament_id
),

tested as (
    select
        decisions.*,
        case
            when taken.lapsed_because is not null then taken.lapsed_because
            when decisions.action = 'revoke' and revoked.action is null
                then 'there is no decision ' || decisions.value
            when decisions.action = 'revoke' and revoked.action = 'revoke'
                then 'a revocation cannot be revoked: file the first decision again under a new id'
            when
                decisions.action in ('link', 'suppress', 'estimate')
                and decisions.member_code is not null
                and members.member_code is null
                then 'the code is not in the register'
            when
                decisions.action in (
                    'accept', 'exclude', 'waive', 'confirm', 'move', 'link', 'estimate', 'fine'
                )
                and tournaments.tournament_id is null
                and not (decisions.action = 'link' and decisions.tournament_id = '*')
                then 'no tournament of that id is announced'
            when
                decisions.action = 'link'
                and used_links.link_id is null
                and reported.tournament_id is not null
                then 'the results name nobody so, or a later link does'
            when decisions.action = 'estimate' and tournaments.kind = 'foreign'
                then 'no estimate counts abroad'
            when decisions.action = 'move' and decisions.value not in placed.list_ids
                then 'that list, or the tournament, was published already'
        end as cause
    from decisions
    left join {{ source('sealed', 'decisions') }} as taken
        on decisions.decision_id = taken.decision_id
    left join revoked on {{ key_of('decisions.value') }} = revoked.decision_key
    left join {{ ref('stg_members') }} as members on decisions.member_code = members.member_code
    left join {{ ref('stg_tournaments') }} as tournaments
        on decisions.tournament_id = tournaments.tournament_id
    left join used_links on decisions.decision_id = used_links.link_id
    left join reported on decisions.tournament_id = reported.tournament_id
    left join placed on decisions.tournament_id = placed.tournament_id
)

select
    'decision_lapsed' as kind,
    member_code,
    tournament_id,
    decision_id as subject,
    format('Decision {} ({}) has no effect: {}.', decision_id, action, cause) as message
from tested
where cause is not null
