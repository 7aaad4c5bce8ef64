{{ config(materialized='ephemeral') }}

select * from {{ ref('identities') }}
where
    member_code is null
    and len(members_by_name) = 0
    and (fide_id is null or birth_year is not null)
