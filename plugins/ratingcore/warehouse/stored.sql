-- What the warehouse keeps. Rows are only appended, but for the drafts of unpublished lists.
-- There are no primary keys, since they triple the file: the gate checks keys instead.

create schema if not exists raw;

create table if not exists raw.loads (
    load_id integer, loaded_on date, format_version integer,
    is_from_elsewhere boolean  -- of another folder than the home's inbox
);

-- The loads of what was sent through the web office.
create table if not exists raw.receipts (load_id integer, receipt_id varchar, sent_by varchar);

-- What each load found changed in the inbox. No hash means that the path is gone.
create table if not exists raw.paths (
    load_id integer, path varchar, sha256 varchar,
    saved_at bigint  -- in seconds since 1970
);

-- The columns from `given_columns` on are null for a load of format 1.
create table if not exists raw.files (
    file_id integer, load_id integer, path varchar, sha256 varchar, kind varchar, format varchar,
    is_refused boolean, software varchar, given_columns varchar[], minutes_to_move_60 integer,
    system varchar, arbiter varchar, city varchar, federation varchar, title varchar,
    start_date date, shape varchar, has_colours boolean, adds_rounds boolean
);

create table if not exists raw.problems (
    file_id integer, severity varchar, line integer, cause varchar, remedy varchar
);

create table if not exists raw.members (
    file_id integer, line integer, member_code varchar, last_name varchar, first_name varchar,
    birth_date date, sex varchar, club varchar, fide_id bigint, licensed boolean,
    member_from date, member_until date
);

create table if not exists raw.opening (
    file_id integer, line integer, list_id varchar, member_code varchar, rating integer,
    peak integer, games integer, listed_since date, last_game date, status varchar,
    qualifying_games integer, qualifying_score double, qualifying_opponent_sum integer,
    series varchar, k integer
);

-- No rating means that FIDE's list shows the player as unrated.
create table if not exists raw.foreign_ratings (
    file_id integer, line integer, member_code varchar, fide_id bigint, source varchar,
    rating integer, valid_from date
);

-- FIDE's lists in full. A file has a row for each list in it, or one with no source.
create table if not exists raw.fide_lists (
    file_id integer, source varchar, valid_from date, is_single boolean
);

create table if not exists raw.fide_players (
    file_id integer, fide_id bigint, name varchar, federation varchar, sex varchar,
    birth_year integer, title varchar, is_inactive boolean, fide_rating integer, fide_k integer,
    fide_games integer, fide_rapid_rating integer, fide_rapid_k integer, fide_rapid_games integer,
    fide_blitz_rating integer, fide_blitz_k integer, fide_blitz_games integer
);

create table if not exists raw.tournaments (
    file_id integer, line integer, tournament_id varchar, name varchar, start_date date,
    end_date date, announced_on date, time_control varchar, kind varchar, system varchar,
    software varchar, fide_rules boolean, minutes_to_move_60 integer, reported_on date,
    director varchar, member_code varchar, rated_by varchar, results_file varchar, rounds integer,
    arbiter varchar, city varchar
);

create table if not exists raw.decisions (
    file_id integer, line integer, decision_id varchar, decided_on date, action varchar,
    member_code varchar, tournament_id varchar, value varchar, reason varchar, series varchar
);

create table if not exists raw.appeals (
    file_id integer, line integer, appeal_id varchar, member_code varchar, list_id varchar,
    filed_on date, decided_on date, outcome varchar, escalated_on date, final_outcome varchar,
    series varchar
);

-- A report is what one file says of one tournament, even if the file was refused.
create table if not exists raw.reports (
    report_id integer, file_id integer, tournament_id varchar, games integer, first_day date
);

-- An entrant is a player as one report writes them. One person may be written in several ways.
create table if not exists raw.entrants (
    entrant_id bigint, report_id integer, first_round integer, number integer, code varchar,
    name varchar, fide_id bigint, birth_year integer, fide_rating integer, national_rating integer
);

create table if not exists raw.games (
    row_id bigint, report_id integer, round integer, match varchar, played_on date,
    date_readings date[], white_entrant_id bigint, black_entrant_id bigint, result varchar,
    is_to_be_rated boolean
);

-- `list_id` is the list that sealed a row. `period_id` is the list whose period it is about:
-- the same one, or an earlier one that was run again for a correction.
create schema if not exists sealed;

create table if not exists sealed.periods (
    list_id varchar, period_id varchar, is_opening boolean, loaded_through integer, rules json
);

create table if not exists sealed.standings (
    list_id varchar, member_code varchar, status varchar, rating integer, peak integer,
    games integer, listed_since date, last_game date, may_be_newcomer boolean,
    qualifying_games integer, qualifying_half_points integer, qualifying_opponent_sum integer,
    merged_into varchar, previous_rating integer, period_games integer, k integer,
    k_reason varchar, opening_status varchar, opening_rating integer,
    opening_qualifying_games integer, opening_qualifying_half_points integer,
    opening_qualifying_opponent_sum integer,
    -- In FIDE's series only. `k_shown` is the last K that FIDE's list or the opening list showed.
    opening_k integer, k_shown integer, is_inactive boolean
);

create table if not exists sealed.tournaments (
    list_id varchar, period_id varchar, tournament_id varchar, kind varchar, system varchar,
    software varchar, fide_rules boolean, minutes_to_move_60 integer, start_date date,
    end_date date, announced_on date, director varchar, member_code varchar, rated_by varchar,
    ruling varchar, decision_ids varchar[], report_ids bigint[], is_licensed boolean,
    participants integer, rated_participants integer, failed_tests varchar[], status varchar,
    reason varchar, games integer, counted_games integer, rounds integer,
    first_control_moves integer, waiver_id varchar
);

create table if not exists sealed.faults (
    list_id varchar, period_id varchar, kind varchar, member_code varchar, tournament_id varchar,
    round integer, games integer
);

create table if not exists sealed.entrants (
    list_id varchar, period_id varchar, entrant_id bigint, tournament_id varchar,
    member_code varchar, rating_holder varchar, rating integer, rating_source varchar
);

create table if not exists sealed.games (
    list_id varchar, period_id varchar, game_id bigint, tournament_id varchar, round integer,
    match varchar, played_on date, white_entrant_id bigint, black_entrant_id bigint,
    result varchar, is_to_be_rated boolean
);

create table if not exists sealed.sides (
    list_id varchar, period_id varchar, game_id bigint, tournament_id varchar, round integer,
    played_on date, member_code varchar, verdict varchar, half_points tinyint,
    opponent_rating integer, opponent_rating_source varchar, k integer, expected double,
    hundredths integer, is_minimum_gain boolean, own_rating integer
);

create table if not exists sealed.bookings (
    list_id varchar, member_code varchar, kind varchar, hundredths integer, article varchar,
    tournament_id varchar, corrects_list_id varchar, decision_id varchar
);

create table if not exists sealed.fees (
    list_id varchar, period_id varchar, tournament_id varchar, billed_to varchar,
    player_games integer, centimes integer
);

-- Art. 5.4. A revocation has the fine's amount with a minus.
create table if not exists sealed.fines (
    list_id varchar, decision_id varchar, tournament_id varchar, billed_to varchar, centimes integer
);

create table if not exists sealed.decisions (
    list_id varchar, decision_id varchar, lapsed_because varchar, rating_before integer,
    peak_before integer, points double
);

-- A foreign tournament whose results were missing when they were due (Art. 8.2).
create table if not exists sealed.penalties (
    list_id varchar, tournament_id varchar, member_code varchar, penalty integer
);

create table if not exists sealed.notices (
    list_id varchar, kind varchar, member_code varchar, tournament_id varchar, subject varchar,
    message varchar
);

-- The findings on the office's files that a list was published with. None stops a second list.
create table if not exists sealed.second_thoughts (list_id varchar, item_id varchar);

-- The loaded decisions and rows of the opening list that a list was made without.
create table if not exists sealed.withdrawn_rows (list_id varchar, file_id integer, line integer);

-- A merge that the list revoked, with the two codes as they were before it.
create table if not exists sealed.separations (
    list_id varchar, decision_id varchar, merged_in varchar, dropped varchar, kept varchar,
    followers varchar[], dropped_status varchar, dropped_rating integer, took_rating boolean,
    kept_status varchar, kept_rating integer, kept_peak integer, kept_games integer
);
