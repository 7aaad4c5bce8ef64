-- All that the pages may show. They read no other table that names a person.

create temp table shown_players as
select
    *,
    concat_ws(', ', last_name, first_name) as name
from players
where
    status != 'unlisted'
    and not is_suppressed
    and (member_until < getvariable('today')) is not true;

-- A guest may be a member who was not matched, so a namesake of a hidden member is hidden too.
create temp table hidden_names as
select distinct name_words(concat_ws(' ', last_name, first_name)) as words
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
where name_words(name) not in (select hidden_names.words from hidden_names);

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
create temp table shown_tournaments as
select
    tournament_id,
    name,
    start_date,
    end_date,
    list({
        'list_id': list_id, 'status': status, 'reason': reason, 'failed_tests': failed_tests,
        'participants': participants, 'rated_participants': rated_participants
    } order by list_id) as verdicts
from tournaments
where
    list_id is not null
    and reason is distinct from 'before_opening'
    and (kind != 'foreign' or member_code in (select shown_players.member_code from shown_players))
group by all;

create temp table shown_list as
with categories as (
    select
        member_code,
        list(category) as categories
    from top_lists
    where list_id = getvariable('list_id') and category in ('women', 'juniors', 'seniors')
    group by member_code
)

select
    players.member_code,
    players.name,
    players.fide_id,
    history.club,
    history.rating,
    history.games,
    history.rating - history.previous_rating as change,
    rank() over (order by history.rating desc) as place,
    coalesce(categories.categories, []) as categories
from rating_history as history
inner join shown_players as players on history.member_code = players.member_code
left join categories on history.member_code = categories.member_code
where history.list_id = getvariable('list_id');
