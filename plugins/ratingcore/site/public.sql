-- All that the pages may show. They read no other table that names a person.

-- The same for Rüegg, Rueegg and Ruegg.
create temp macro name_key(name) as name_sound(
    [regexp_replace(word, '([aou])e+', '\1', 'g') for word in name_words(name)]
);

create temp table shown_players as
select
    *,
    concat_ws(', ', last_name, first_name) as name
from players
where
    (
        status != 'unlisted'
        or getvariable('show_unlisted')
        and member_code in (select game_verdicts.member_code from game_verdicts)
    )
    and not is_suppressed
    and (member_until < getvariable('today')) is not true;

-- A guest may be a member who was not matched, so a namesake of a hidden member is hidden too.
create temp table hidden_names as
select distinct name_key(concat_ws(' ', last_name, first_name)) as words
from players
where member_code not in (select shown_players.member_code from shown_players);

create temp table shown_guests as
with guests as (
    select white_name as name from games
    where white_member_code is null
    union
    select black_name as name from games
    where black_member_code is null
)

select name from guests
where name_key(name) not in (select hidden_names.words from hidden_names);

create temp table shown_games as
select
    games.* exclude (white_member_code, white_name, black_member_code, black_name),
    white.member_code as white_member_code,
    black.member_code as black_member_code,
    coalesce(white.name, white_guest.name) as white_name,
    coalesce(black.name, black_guest.name) as black_name
from games
left join shown_players as white on games.white_member_code = white.member_code
left join shown_players as black on games.black_member_code = black.member_code
left join shown_guests as white_guest
    on games.white_name = white_guest.name and games.white_member_code is null
left join shown_guests as black_guest
    on games.black_name = black_guest.name and games.black_member_code is null;

-- A foreign tournament is one member's affair, and is as private as they are.
create temp view public_tournaments as
select * from tournaments
where kind != 'foreign' or member_code in (select shown_players.member_code from shown_players);

create temp table shown_tournaments as
select
    tournament_id,
    name,
    start_date,
    end_date,
    list({
        'list_id': list_id, 'status': status, 'reason': reason, 'failed_tests': failed_tests,
        'participants': participants, 'rated_participants': rated_participants
    } order by list_id) as verdicts,
    kind = 'foreign' as is_abroad
from public_tournaments
where list_id is not null and reason is distinct from 'before_opening'
group by all;

-- Results with no announcement are known only by a file's name, which could be anyone's.
create temp table shown_pending as
select
    tournament_id,
    name,
    start_date,
    end_date,
    minutes_to_move_60,
    case
        when status = 'awaiting_results' and end_date >= getvariable('today') then 'announced'
        else status
    end as status
from public_tournaments
where list_id is null and reason is distinct from 'not_announced';

create temp view shown_ratings as
with categories as (
    select
        list_id,
        member_code,
        list(category order by category = 'women' desc) as categories
    from top_lists
    where category in ('women', 'juniors', 'seniors')
    group by list_id, member_code
)

select
    history.list_id,
    players.member_code,
    players.name,
    players.fide_id,
    history.club,
    history.rating,
    history.games,
    history.rating - history.previous_rating as change,
    coalesce(categories.categories, []) as categories,
    history.k,
    history.k_reason,
    history.peak
from rating_history as history
inner join shown_players as players on history.member_code = players.member_code
left join categories
    on history.list_id = categories.list_id and history.member_code = categories.member_code;

-- Places are counted among those shown, so that no gap tells of a hidden member.
create temp view shown_history as
select
    * exclude (k, k_reason, peak),
    rank() over (partition by list_id order by rating desc) as place
from shown_ratings;

create temp table shown_list as
select * exclude (list_id) from shown_history
where list_id = getvariable('list_id');

-- Members with games and no rating, and struck ones, if the rulebook makes them public.
create temp table shown_unlisted as
select
    member_code,
    name,
    fide_id,
    club,
    status,
    qualifying_games
from shown_players
where getvariable('show_unlisted') and status in ('unlisted', 'struck') and merged_into is null;

create temp table player_pages as
select member_code from shown_list
union all
select member_code from shown_unlisted;

-- The rating that a member played a tournament with.
create temp view playing_ratings as
select distinct
    sides.list_id,
    sides.tournament_id,
    sides.member_code,
    history.previous_rating as rating
from game_verdicts as sides
inner join rating_history as history
    on sides.list_id = history.list_id and sides.member_code = history.member_code;

-- One row is a player's side of a game, in the tournaments of the variable `tournament_ids`.
-- Of a hidden player there is only a number, which holds within one tournament.
create temp view shown_sides as
with pairings as (
    select
        shown.*,
        games.white_member_code as white_code,
        games.black_member_code as black_code,
        coalesce('m' || white_code, 'g' || games.white_name, 'w' || games.game_id) as white,
        coalesce('m' || black_code, 'g' || games.black_name, 'b' || games.game_id) as black
    from shown_games as shown
    inner join games on shown.game_id = games.game_id and shown.list_id = games.list_id
    where shown.tournament_id in (select unnest(getvariable('tournament_ids')::varchar[]))
),

sides as (
    select
        list_id,
        tournament_id,
        game_id,
        round,
        result,
        unnest([true, false]) as is_white,
        unnest([white, black]) as person,
        unnest([black, white]) as opponent,
        unnest([black_code, white_code]) as opponent_code,
        unnest([white_member_code, black_member_code]) as member_code,
        unnest([white_name, black_name]) as name
    from pairings
)

select
    sides.tournament_id,
    sides.game_id,
    sides.round,
    sides.result,
    sides.is_white,
    dense_rank() over (partition by sides.tournament_id order by md5(sides.person)) as player,
    dense_rank() over (partition by sides.tournament_id order by md5(sides.opponent)) as opponent,
    sides.member_code,
    sides.name,
    case when sides.name is not null then coalesce(playing.rating, theirs.opponent_rating) end
        as rating,
    coalesce(playing.rating is null and theirs.opponent_rating_source = 'estimate', false)
        as is_estimate,
    own.opponent_rating,
    ledger.points
from sides
left join playing_ratings as playing
    on
        sides.list_id = playing.list_id and sides.tournament_id = playing.tournament_id
        and sides.member_code = playing.member_code
left join game_verdicts as own
    on
        sides.list_id = own.list_id and sides.game_id = own.game_id
        and sides.member_code = own.member_code
left join game_verdicts as theirs
    on
        sides.list_id = theirs.list_id and sides.game_id = theirs.game_id
        and sides.opponent_code = theirs.member_code
left join rating_ledger as ledger
    on
        sides.list_id = ledger.list_id and sides.game_id = ledger.game_id
        and sides.member_code = ledger.member_code and ledger.kind = 'game';
