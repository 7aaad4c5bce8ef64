with entries as not materialized (
    {% for colour in ['white', 'black'] %}
        select
            list_id,
            game_id,
            {{ colour }}_member_code as member_code,
            1 as missing_verdicts
        from ({{ new_rows('games') }}) as games
        where
            {{ colour }}_member_code is not null
            and white_member_code is distinct from black_member_code
        union all
    {% endfor %}
    select
        list_id,
        game_id,
        member_code,
        -1 as missing_verdicts
    from ({{ new_rows('game_verdicts') }}) as verdicts
    where verdict in (
        'tournament_not_accepted', 'forfeit', 'not_announced_for_player', 'rated', 'qualifying',
        'opponent_unrated', 'match_already_won', 'too_fast_for_rating', 'gap_too_wide',
        'first_event_without_points'
    )
)

select
    list_id,
    game_id,
    member_code,
    sum(missing_verdicts) as missing_verdicts
from entries
where
    list_id >= ({{ first_unbalanced_list('entries', 'game_id, member_code', 'missing_verdicts') }})
group by list_id, game_id, member_code
having sum(missing_verdicts) != 0
