-- What each run makes anew. The dbt views over these tables need them to exist, even empty.

create schema if not exists working;

create or replace table working.run (
    run_id varchar, today date, loaded_through integer, parent_id varchar,
    published_through varchar,  -- '' before the first publication
    first_rated_list_id varchar,
    rated_through varchar,      -- null until the rating step has run
    rulebook varchar, is_preview boolean, format_version integer,
    series varchar, omits_suppressed boolean,
    -- The rest is what the rulebook says of the series.
    regulation varchar, official_source varchar, first_series varchar, first_regulation varchar,
    opening_list_id varchar, carry_over_list_id varchar, last_list_id varchar
);

create or replace table working.lists (
    list_id varchar, label varchar, publication_date date, published_on date, period_start date,
    period_end date
);

create or replace table working.report_verdicts (
    report_id bigint, waits_because varchar, is_outdated boolean, is_correction boolean
);

create or replace table working.replaced_games (row_id bigint);

-- A report with games that stand, and each report that says otherwise of them.
create or replace table working.current_reports (
    report_id bigint, rival_id bigint, is_rival_newer boolean
);

create or replace table working.latin_names (name varchar, latin varchar);

create or replace table working.time_controls (time_control varchar, first_control_moves integer);

create or replace table working.other_ratings (
    series varchar, list_id varchar, member_code varchar, rating integer
);

create or replace table working.second_thoughts (
    item_id varchar, kind varchar, member_code varchar, tournament_id varchar, subject varchar,
    message varchar, stops_list boolean, stops_preview boolean
);

-- The verdicts of the look ahead that `live_ratings` comes from.
create or replace table working.live_tournaments (
    list_id varchar, tournament_id varchar, status varchar, reason varchar
);

create or replace table working.pending (
    tournament_id varchar, status varchar, reason varchar, due_list_id varchar,
    announced_list_id varchar
);

create or replace table working.live_ratings (
    list_id varchar, member_code varchar, rating integer, games integer
);

create or replace table working.notices (
    kind varchar, member_code varchar, tournament_id varchar, subject varchar, message varchar
);

-- The stamps of each kept table's units, and the units that are new to the one being stored.
create schema if not exists stamps;

create or replace table stamps.changed (unit ubigint, stamp ubigint);

-- These two are only changed together, and each run starts from those of the last.
create table if not exists working.games (
    list_id varchar, game_id bigint, tournament_id varchar, report_id bigint, round integer,
    match varchar, played_on date, is_dated_outside boolean, white_entrant_id bigint,
    black_entrant_id bigint, result varchar, is_to_be_rated boolean
);

create table if not exists working.tournaments (
    list_id varchar, tournament_id varchar, kind varchar, system varchar, software varchar,
    fide_rules boolean, minutes_to_move_60 integer, start_date date, end_date date,
    announced_on date, director varchar, member_code varchar, rated_by varchar, ruling varchar,
    decision_ids varchar[], report_ids bigint[], is_licensed boolean, rounds integer,
    first_control_moves integer, waiver_id varchar
);
