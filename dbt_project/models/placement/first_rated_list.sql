-- With no opening list, the first list is that of the earliest tournament.
select coalesce(
    (select {{ next_list('min(list_id)') }} from {{ ref('opening_list') }}),
    (select min(list_id) from ({{ published_lists() }}) as published),
    least(
        (select min(list_id) from {{ source('working', 'tournaments') }}),
        (select min(due_list_id) from {{ source('working', 'pending') }})
    )
) as list_id
