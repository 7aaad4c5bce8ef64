{{ kept('register_inputs') }}

with versions as (
    {{ row_versions(source('raw', 'members'), 'member_code') }}
)

select
    versions.*,
    files.load_id,
    files.given_columns
from versions
inner join {{ source('raw', 'files') }} as files on versions.file_id = files.file_id
