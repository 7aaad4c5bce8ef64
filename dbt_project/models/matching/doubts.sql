with identities as (
    select * from {{ ref('identities') }}
),

near_names as (
    select
        identity_id,
        list(member_code) as member_codes
    from {{ ref('lookalikes') }}
    group by identity_id
),

remembered as (
    select
        identities.identity_id,
        list(confirmed.member_code order by confirmed.links desc, confirmed.member_code asc)
            as member_codes
    from identities
    inner join {{ ref('confirmed_spellings') }} as confirmed
        on identities.name_words = confirmed.name_words
    where identities.member_code is null
    group by identities.identity_id
),

doubted as (
    select
        identities.identity_id,
        coalesce(remembered.member_codes, []) as linked_before,
        linked_before || list_sort(list_distinct(list_filter(
            identities.members_by_id
            || identities.members_by_name
            || if(identities.member_code is null, identities.members_by_near_year, [])
            || coalesce(near_names.member_codes, []),
            lambda code: code not in linked_before  -- noqa: RF02
        ))) as likely_members,
        case
            when
                len(identities.members_by_id)
                > (identities.member_code in identities.members_by_id is true)::integer
                then 'has a code or FIDE id that is registered for another person'
            when identities.has_unknown_code then 'has a code that is not in the register'
            when identities.has_other_fide_id then 'has another FIDE id than the register gives'
            when identities.has_other_birth_year
                then 'has another birth year than the register gives'
            when len(linked_before) > 0 then 'is written as one who was linked before'
            when
                coalesce(identities.name, identities.code, identities.fide_id::varchar) is null
                and {{ since_format(2) }}
                then 'has no name, and is not the member of an announced trip'
            when identities.member_code is null and len(likely_members) > 0
                then 'has a name like a member''s, and nothing else to tell by'
        end as cause
    from identities
    left join near_names on identities.identity_id = near_names.identity_id
    left join remembered on identities.identity_id = remembered.identity_id
)

select
    entrants.entrant_id,
    entrants.report_id,
    entrants.tournament_id,
    entrants.name,
    entrants.member_code,
    doubted.cause,
    doubted.likely_members
from {{ ref('entrants') }} as entrants
inner join doubted on entrants.identity_id = doubted.identity_id
where
    doubted.cause is not null
    and entrants.name is not null
    and (entrants.matched_by in ('link', 'announcement')) is not true
