-- One period at a time, for the eligibility views. It is filled anew for each list, so it is
-- kept in memory. The table `rulebook` is made from the rules.

create or replace table period.tournaments (
    tournament_id varchar, kind varchar, system varchar, software varchar, fide_rules boolean,
    minutes_to_move_60 integer, start_date date, announced_on date, member_code varchar,
    ruling varchar,
    -- For FIDE's rules
    end_date date, days_announced_ahead integer, first_control_moves integer, rounds integer,
    is_waived boolean
);

create or replace table period.kept_codes (member_code varchar, merged_into varchar);

create or replace table period.entrants (
    entrant_id bigint, tournament_id varchar, first_round integer, stated_fide_rating integer,
    stated_national_rating integer, participant_id bigint, rating_holder varchar,
    member_code varchar
);

create or replace table period.participants (
    participant_id bigint, tournament_id varchar, member_code varchar, rating_holder varchar,
    stated_fide_rating integer, stated_national_rating integer, decided_estimate integer
);

create or replace table period.games (
    game_id bigint, round integer, played_on date, white_id bigint, black_id bigint,
    result varchar, is_to_be_rated boolean
);

create or replace table period.foreign_ratings (
    rating_holder varchar, source varchar, rating integer, valid_from date, valid_until date
);

create or replace table period.opening (
    member_code varchar, status varchar, rating integer, k integer
);

create or replace table period.ratings (
    participant_id bigint, tournament_id varchar, member_code varchar, status varchar,
    rating integer, rating_source varchar,
    own_rating integer, k integer, is_woman boolean  -- for FIDE's rules
);

create or replace table period.verdicts (
    tournament_id varchar, participants integer, rated_participants integer,
    failed_tests varchar[], status varchar, reason varchar
);

create or replace table period.estimates (participant_id bigint, estimate integer);

create or replace table period.counted (tournament_id varchar, games integer);
