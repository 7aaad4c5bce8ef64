with sides as (
    select
        sides.game_id,
        coalesce(matches.rounds, count(*) over (partition by sides.participant_id)) as match_length,
        sum(sides.half_points) over (
            partition by sides.participant_id order by sides.round
            range between unbounded preceding and 1 preceding
        ) as half_points_before
    from {{ ref('game_sides') }} as sides
    inner join {{ source('period', 'participants') }} as players
        on sides.participant_id = players.participant_id
    inner join {{ source('period', 'tournaments') }} as matches
        on players.tournament_id = matches.tournament_id
    where matches.system = 'match' and not matches.is_waived
)

-- 6.2 (ours): a match is won with over half of its points.
select distinct game_id from sides
where half_points_before > match_length
