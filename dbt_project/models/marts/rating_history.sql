select
    standings.list_id,
    standings.member_code,
    standings.rating,
    standings.previous_rating,
    standings.k,
    standings.k_reason,
    standings.period_games as games,
    standings.peak,
    members.club
from {{ source('sealed', 'standings') }} as standings
left join {{ ref('stg_members') }} as members on standings.member_code = members.member_code
where standings.status = 'listed'
