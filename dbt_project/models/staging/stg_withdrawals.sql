{{ config(materialized='stored') }}

-- All other models leave out what is withdrawn, so this one reads the decisions as they came.
with versions as (
    select
        decisions.*,
        files.load_id,
        files.sha256,
        {{ key_of('decisions.decision_id') }} as row_key,
        {{ row_position('decisions') }} as row_position
    from {{ source('raw', 'decisions') }} as decisions
    inner join {{ source('raw', 'files') }} as files on decisions.file_id = files.file_id
),

latest as (
    select
        row_key,
        action,
        value,
        arg_min(decision_id, row_position) over by_key as decision_id,
        min(load_id) over unchanged as load_id,
        arg_min(sha256, row_position) over unchanged as own_sha256
    from versions
    window by_key as (partition by row_key), unchanged as (partition by row_key, action, value)
    qualify row_position = max(row_position) over by_key
),

revocations as (
    select
        {{ key_of('value') }} as revoked_key,
        min(row_key) as revocation_key
    from latest
    where action = 'revoke'
    group by all
),

parsed as (
    select
        *,
        regexp_extract(
            value,
            '(?i)^(?:(members|opening|foreign_ratings|tournaments|results|decisions|appeals|entry)'
            || '\s*:)?\s*(.*?)\s*(?:@([0-9a-f]{8,64}))?$',
            ['table_name', 'target', 'version']
        ) as parts
    from latest
    where action = 'withdraw'
)

select
    parsed.decision_id,
    parsed.row_key as decision_key,
    parsed.value,
    parsed.load_id,
    parsed.own_sha256,
    revocations.revocation_key,
    nullif(lower(parsed.parts['table_name']), '') as table_name,
    {{ key_of("parsed.parts['target']") }} as target_key,
    lower(parsed.parts['version']) as version
from parsed
left join revocations on parsed.row_key = revocations.revoked_key
