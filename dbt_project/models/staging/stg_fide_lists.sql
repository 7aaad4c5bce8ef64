-- FIDE revises its lists, so a later copy of a month takes the place of the first.
select
    lists.source,
    strftime(coalesce(lists.valid_from, files.loaded_on), '%Y-%m') as list_id,
    max(lists.file_id) as file_id,
    arg_max(lists.is_single, lists.file_id) as is_single
from {{ source('raw', 'fide_lists') }} as lists
inner join {{ ref('stg_files') }} as files on lists.file_id = files.file_id
anti join {{ ref('stg_withdrawn_files') }} as withdrawn on files.sha256 = withdrawn.sha256
where lists.source is not null
group by all
