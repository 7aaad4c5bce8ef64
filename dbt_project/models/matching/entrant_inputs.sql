with links as (
    select
        tournament_id,
        name_words,
        hash(name_words, member_code, decision_id, birth_year, fide_id) as facts
    from {{ ref('links') }}
),

identities as materialized (
    select
        identities.identity_id,
        hash(
            identities.member_code, identities.matched_by, list_sort(identities.members_by_name),
            links.facts
        ) as facts
    from {{ ref('identities') }} as identities
    left join links on identities.name_words = links.name_words and links.tournament_id = '*'
),

entrants as (
    select
        entrants.report_id,
        {{ stamp_of('entrants.entrant_id, identities.facts') }} as facts
    from {{ source('raw', 'entrants') }} as entrants
    inner join identities on {{ identity_id('entrants') }} = identities.identity_id
    group by entrants.report_id
),

own_links as (
    select
        tournament_id,
        {{ stamp_of('facts') }} as facts
    from links
    group by tournament_id
)

select
    reports.report_id::ubigint as unit,
    hash(reports.tournament_id, entrants.facts, own_links.facts, travellers.member_code) as stamp
from {{ ref('stg_claimed_reports') }} as reports
inner join entrants on reports.raw_report_id = entrants.report_id
left join own_links on reports.tournament_id = own_links.tournament_id
left join {{ ref('stg_tournaments') }} as trips
    on reports.tournament_id = trips.tournament_id and trips.kind = 'foreign'
left join {{ ref('stg_members') }} as travellers on trips.member_code = travellers.member_code
