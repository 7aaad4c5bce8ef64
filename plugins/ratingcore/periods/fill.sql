-- Copies one period's facts to where the eligibility views read them. The variable `period_id`
-- names the period, and `kept_codes` holds the merged codes.

create or replace temp view period_games as
select * from draft.games
where list_id = getvariable('period_id');

create or replace temp table period_entrants as
with entrants as (
    select
        entrants.*,
        coalesce(kept_codes.merged_into, entrants.member_code) as kept_code
    from staging.stg_entrants as entrants
    left join kept_codes on entrants.member_code = kept_codes.member_code
    where entrants.entrant_id in (
        select period_games.white_entrant_id from period_games
        union
        select period_games.black_entrant_id from period_games
    )
),

-- A person is a guest until the period that holds `member_from`.
future_members as (
    select member_code from staging.stg_members
    where member_from > getvariable('period_end')
)

select
    entrants.entrant_id,
    entrants.tournament_id,
    entrants.first_round,
    entrants.stated_fide_rating,
    entrants.stated_national_rating,
    min(entrants.entrant_id) over (
        partition by entrants.tournament_id, coalesce(entrants.kept_code, entrants.person_key)
    ) as participant_id,
    coalesce(entrants.kept_code, entrants.rating_holder) as rating_holder,
    case when future_members.member_code is null then entrants.kept_code end as member_code
from entrants
left join future_members on entrants.kept_code = future_members.member_code;

-- Where a player's stated rating changes, that of their first round counts.
insert into period.participants by name
select
    participant_id,
    tournament_id,
    member_code,
    min(rating_holder) as rating_holder,
    arg_min(stated_fide_rating, (first_round, stated_fide_rating)) as stated_fide_rating,
    arg_min(stated_national_rating, (first_round, stated_national_rating)) as stated_national_rating
from period_entrants
group by participant_id, tournament_id, member_code;

insert into period.games by name
select
    games.game_id,
    games.round,
    games.played_on,
    white.participant_id as white_id,
    black.participant_id as black_id,
    games.result,
    games.is_to_be_rated
from period_games as games
inner join period_entrants as white on games.white_entrant_id = white.entrant_id
inner join period_entrants as black on games.black_entrant_id = black.entrant_id;

insert into period.tournaments by name
select
    tournaments.tournament_id,
    tournaments.kind,
    tournaments.system,
    tournaments.software,
    tournaments.fide_rules,
    tournaments.minutes_to_move_60,
    tournaments.start_date,
    tournaments.announced_on,
    tournaments.ruling,
    coalesce(kept_codes.merged_into, tournaments.member_code) as member_code
from draft.tournaments as tournaments
left join kept_codes on tournaments.member_code = kept_codes.member_code
where tournaments.list_id = getvariable('period_id');
