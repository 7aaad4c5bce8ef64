with loaded as (
    select distinct file_id from {{ opening_rows() }} as loaded
)

select
    register.unit,
    hash(
        register.stamp,
        (
            select {{ stamp_of('files.file_id, files.paths, files.left_in_load') }}
            from {{ ref('stg_files') }} as files
            semi join loaded on files.file_id = loaded.file_id
        ),
        (
            select {{ stamp_of('gone.file_id, gone.line, gone.decision_id, gone.outcome') }}
            from {{ ref('stg_withdrawn_rows') }} as gone
            where gone.table_name = 'opening'
        ),
        (
            select {{ stamp_of('files.file_id') }}
            from {{ ref('stg_files') }} as files
            semi join loaded on files.file_id = loaded.file_id
            where files.load_id > (
                select min(lists.loaded_through) from ({{ published_lists() }}) as lists
            )
        )
    ) as stamp
from {{ ref('register_inputs') }} as register
