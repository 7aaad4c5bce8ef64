-- Takes a warehouse from format 1 to 2. stored.sql then adds the new tables.

alter table raw.loads add column format_version integer default 1;
alter table raw.loads add column is_from_elsewhere boolean default false;
alter table raw.paths add column saved_at bigint;
alter table raw.files add column given_columns varchar[];
alter table raw.files add column minutes_to_move_60 integer;
alter table raw.files add column system varchar;
alter table sealed.tournaments alter report_ids set data type bigint[];

drop table if exists draft.games;
drop table if exists draft.tournaments;
