-- Runs after public.sql, for a release that has `game_corrections`.

create temp view shown_corrections as
with guests as (
    select distinct opponent_name as name from game_corrections
    where name_key(opponent_name) not in (select hidden_names.words from hidden_names)
)

select
    corrections.* replace (
        opponents.member_code as opponent_code,
        coalesce(opponents.name, guests.name) as opponent_name
    )
from game_corrections as corrections
left join shown_players as opponents on corrections.opponent_code = opponents.member_code
left join guests on corrections.opponent_name = guests.name and corrections.opponent_code is null;
