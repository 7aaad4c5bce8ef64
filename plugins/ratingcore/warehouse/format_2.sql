-- Takes a warehouse from format 1 to 2. stored.sql then adds the new tables.

alter table raw.loads add column format_version integer default 1;
alter table raw.loads add column is_from_elsewhere boolean default false;
alter table raw.paths add column saved_at bigint;
alter table raw.files add column given_columns varchar[];
alter table raw.files add column minutes_to_move_60 integer;
alter table raw.files add column system varchar;
alter table raw.files add column arbiter varchar;
alter table raw.files add column city varchar;
alter table raw.files add column federation varchar;
alter table raw.files add column title varchar;
alter table raw.files add column start_date date;
alter table raw.files add column shape varchar;
alter table raw.files add column has_colours boolean;
alter table raw.files add column adds_rounds boolean;
alter table raw.opening add column series varchar;
alter table raw.opening add column k integer;
alter table raw.tournaments add column rounds integer;
alter table raw.tournaments add column arbiter varchar;
alter table raw.tournaments add column city varchar;
alter table raw.decisions add column series varchar;
alter table raw.appeals add column series varchar;
alter table sealed.standings add column opening_k integer;
alter table sealed.standings add column k_shown integer;
alter table sealed.standings add column is_inactive boolean;
alter table sealed.tournaments add column rounds integer;
alter table sealed.tournaments add column first_control_moves integer;
alter table sealed.tournaments add column waiver_id varchar;
alter table sealed.tournaments alter report_ids set data type bigint[];
alter table sealed.sides add column is_minimum_gain boolean;
alter table sealed.sides add column own_rating integer;

-- Format 1 told Art. 10.3 by the points alone.
update sealed.sides set is_minimum_gain = true
where half_points = 2 and hundredths > round(100 * k * (1 - expected));

drop schema if exists draft cascade;
