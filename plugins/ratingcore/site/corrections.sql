-- Runs after public.sql, for a release that has `game_corrections`.

create temp view shown_corrections as
select
    corrections.* replace (  -- noqa: RF02
        opponents.member_code as opponent_code,
        coalesce(opponents.name, guests.name) as opponent_name
    )
from game_corrections as corrections
left join shown_players as opponents on corrections.opponent_code = opponents.member_code
left join (
    select distinct opponent_name as name from game_corrections
    where name_words(opponent_name) not in (select hidden_names.words from hidden_names)
) as guests on corrections.opponent_name = guests.name and corrections.opponent_code is null;
