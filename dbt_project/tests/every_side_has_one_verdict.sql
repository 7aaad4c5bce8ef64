with entries as (
    select
        game_id,
        unnest([white_member_code, black_member_code]) as member_code,
        true as is_verdict_due
    from ({{ new_rows('games') }}) as games
    where white_member_code is distinct from black_member_code
    union all
    select
        game_id,
        member_code,
        false as is_verdict_due
    from ({{ new_rows('game_verdicts') }}) as verdicts
    where verdict in (
        'tournament_not_accepted', 'forfeit', 'not_announced_for_player', 'rated', 'qualifying',
        'opponent_unrated'
    )
)

select
    game_id,
    member_code,
    count_if(is_verdict_due) as sides,
    count_if(not is_verdict_due) as verdicts
from entries
where member_code is not null
group by game_id, member_code
having sides != 1 or verdicts != 1
