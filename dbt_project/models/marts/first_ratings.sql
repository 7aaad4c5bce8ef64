select
    entries.list_id,
    entries.member_code,
    standings.qualifying_games as games,
    (standings.qualifying_half_points * 0.5)::decimal(6, 1) as score,
    standings.qualifying_opponent_sum as opponent_sum,
    entries.hundredths // 100 as rating
from {{ source('sealed', 'bookings') }} as entries
inner join {{ source('sealed', 'standings') }} as standings
    on entries.list_id = standings.list_id and entries.member_code = standings.member_code
where entries.kind = 'entry' and entries.article = '3.1' and {{ under('fse') }}
