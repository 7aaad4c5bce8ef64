-- Art. 4.2: a struck member who plays again, whether or not that game counts.
select distinct member_code
from {{ ref('art_6_4_facing_sides') }}
where status = 'struck' and is_played and is_accepted and is_announced_for_player
