-- One row is a file in the inbox, if the candidate adds a list.
select
    files.inbox_path as path,
    files.kind
from staging.stg_files as files
inner join working.run as run on run.rated_through > run.published_through
anti join staging.stg_withdrawn_files as withdrawn on files.sha256 = withdrawn.sha256
where files.inbox_path is not null
order by files.inbox_path
