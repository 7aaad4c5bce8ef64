{{ kept('entrant_inputs', 'report_id::ubigint') }}

with entrants as materialized (
    select
        entrants.* exclude (entrant_id, report_id),  -- noqa: RF02
        entrants.entrant_id + reports.id_offset as entrant_id,
        reports.report_id,
        reports.tournament_id,
        reports.shape,
        identities.members_by_name,
        identities.identity_id,
        identities.code_key,
        array_to_string(identities.name_words, ' ') as name_key,
        identities.member_code,
        identities.matched_by
    from {{ source('raw', 'entrants') }} as entrants
    inner join {{ ref('stg_claimed_reports') }} as reports
        on entrants.report_id = reports.raw_report_id
    inner join {{ ref('identities') }} as identities
        on {{ identity_id('entrants') }} = identities.identity_id
    where {{ is_new('reports.report_id::ubigint') }}
),

-- In such a report the ids are no FIDE ids, and the ratings beside them no FIDE ratings.
national_reports as (
    select report_id from entrants
    where number is not null
    group by report_id
    having count_if(matched_by = 'code_in_id') > count_if(matched_by = 'fide_id')
),

shared_fide_ids as (
    select
        report_id,
        fide_id
    from entrants
    where fide_id is not null
    group by all
    having min(name_key) != max(name_key)
),

namesakes as (
    select
        report_id,
        name_key
    from entrants
    where number is not null
    group by all
    having min(number) != max(number)
),

keyed as materialized (
    select
        entrants.*,
        national_reports.report_id is not null as is_in_national_report,
        shared_fide_ids.fide_id is not null as is_fide_id_shared,
        case
            when entrants.fide_id is not null and not is_fide_id_shared
                then 'FIDE ' || entrants.fide_id
            else concat(
                entrants.code_key, '|', entrants.name_key, '|', entrants.birth_year,
                '|', case when namesakes.name_key is not null then entrants.number end
            )
        end as guest_key
    from entrants
    left join national_reports on entrants.report_id = national_reports.report_id
    left join shared_fide_ids
        on
            entrants.report_id = shared_fide_ids.report_id
            and entrants.fide_id = shared_fide_ids.fide_id
    left join namesakes
        on entrants.report_id = namesakes.report_id and entrants.name_key = namesakes.name_key
),

links as (
    select
        *,
        array_to_string(name_words, ' ') as name_key
    from {{ ref('links') }}
),

-- Of two namesakes, a link means the one who is not matched already.
linked_here as (
    select
        keyed.entrant_id,
        links.member_code,
        links.decision_id
    from keyed
    inner join links
        on
            keyed.tournament_id = links.tournament_id
            and coalesce(keyed.name_key, lower(keyed.code), keyed.fide_id::varchar) = links.name_key
    qualify
        keyed.member_code is null
        or bool_and(keyed.member_code is not null)
            over (partition by keyed.report_id, links.decision_id)
),

-- A link for all tournaments was made without seeing this one, so it yields to what the file says.
linked_everywhere as (
    select
        keyed.entrant_id,
        links.member_code,
        links.decision_id
    from keyed
    inner join links on keyed.name_key = links.name_key and links.tournament_id = '*'
    anti join linked_here on keyed.entrant_id = linked_here.entrant_id
    anti join namesakes
        on keyed.report_id = namesakes.report_id and keyed.name_key = namesakes.name_key
    where
        keyed.member_code is null
        and (abs(keyed.birth_year - links.birth_year) <= 1) is not false
        and (keyed.is_in_national_report or keyed.fide_id = links.fide_id) is not false
        and {{ since_format(2) }}
),

linked as (
    select
        *,
        false as is_everywhere
    from linked_here
    union all
    select
        *,
        true as is_everywhere
    from linked_everywhere
),

-- Art. 6.4: the announcement of a trip says who played, where a printed table has only a name.
travellers as (
    select
        keyed.entrant_id,
        trips.member_code
    from keyed
    inner join {{ ref('stg_tournaments') }} as trips on keyed.tournament_id = trips.tournament_id
    semi join {{ ref('stg_members') }} as members on trips.member_code = members.member_code
    where
        trips.kind = 'foreign'
        and keyed.shape is not null
        and keyed.member_code is null
        and (
            trips.member_code in keyed.members_by_name
            -- Number 0 is the player whose score card it is.
            or keyed.number = 0 and coalesce(keyed.name, keyed.code, keyed.fide_id::varchar) is null
        )
    qualify count(*) over (partition by keyed.report_id) = 1
)

select
    keyed.entrant_id,
    keyed.report_id,
    keyed.tournament_id,
    keyed.identity_id,
    keyed.first_round,
    keyed.number,
    coalesce(
        keyed.name, keyed.code, 'FIDE ' || keyed.fide_id, if(keyed.number = 0, 'Unnamed', null)
    ) as name,
    coalesce(linked.member_code, keyed.member_code, travellers.member_code) as member_code,
    case
        when linked.member_code is not null then 'link'
        when travellers.member_code is not null then 'announcement'
        else keyed.matched_by
    end as matched_by,
    linked.decision_id as link_id,
    linked.is_everywhere is true as is_linked_everywhere,
    coalesce(linked.member_code, keyed.member_code, travellers.member_code, keyed.guest_key)
        as person_key,
    coalesce(
        linked.member_code,
        keyed.member_code,
        travellers.member_code,
        case
            when not (keyed.is_in_national_report or keyed.is_fide_id_shared)
                then 'FIDE ' || keyed.fide_id
        end
    ) as rating_holder,
    case when not keyed.is_in_national_report then keyed.fide_rating end as stated_fide_rating,
    coalesce(
        keyed.national_rating, case when keyed.is_in_national_report then keyed.fide_rating end
    ) as stated_national_rating,
    -- Made of what the file says alone, so that no register or decision changes a game's id.
    md5_number(
        concat({{ key_of('keyed.tournament_id') }}, '|', coalesce(keyed.code_key, keyed.guest_key))
    ) as id_seed,
    hash(
        keyed.code_key, keyed.name_key, keyed.fide_id, keyed.birth_year, keyed.fide_rating,
        keyed.national_rating
    ) as as_written
from keyed
left join linked on keyed.entrant_id = linked.entrant_id
left join travellers on keyed.entrant_id = travellers.entrant_id
-- So that one period's entrants lie together, and are found without reading the others.
order by keyed.entrant_id
