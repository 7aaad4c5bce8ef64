-- Takes a warehouse from format 1 to 2. stored.sql then adds the new tables.

alter table raw.loads add column format_version integer default 1;
alter table raw.loads add column is_from_elsewhere boolean default false;
alter table raw.paths add column saved_at bigint;
alter table raw.files add column given_columns varchar[];
alter table raw.files add column minutes_to_move_60 integer;
alter table raw.files add column system varchar;
alter table sealed.tournaments alter report_ids set data type bigint[];
alter table sealed.sides add column is_minimum_gain boolean;

-- Format 1 told Art. 10.3 by the points alone.
update sealed.sides set is_minimum_gain = true
where half_points = 2 and hundredths > round(100 * k * (1 - expected));

drop schema if exists draft cascade;
