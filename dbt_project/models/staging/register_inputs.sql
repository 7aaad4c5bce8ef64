select
    0::ubigint as unit,
    hash(
        (select {{ stamp_of('file_id, line') }} from {{ source('raw', 'members') }}),
        (
            select {{ stamp_of('file_id, line, decision_id, outcome') }}
            from {{ ref('stg_withdrawn_rows') }}
            where table_name = 'members'
        )
    ) as stamp
