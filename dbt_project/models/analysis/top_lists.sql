with entries as (
    select
        history.list_id,
        history.member_code,
        players.last_name,
        players.first_name,
        history.club,
        history.rating,
        year(lists.period_start) - players.birth_year as age,
        players.sex
    from {{ ref('rating_history') }} as history
    inner join {{ ref('players') }} as players on history.member_code = players.member_code
    inner join {{ ref('lists') }} as lists on history.list_id = lists.list_id
    left join {{ ref('inactive_players') }} as inactive
        on history.list_id = inactive.list_id and history.member_code = inactive.member_code
    where inactive.member_code is null and not (players.has_left or players.is_omitted)
),

categorised as (
    select
        entries.*,
        categories.category
    from entries
    cross join (
        values ('overall'), ('women'), ('juniors'), ('seniors'), ('club')
    ) as categories (category)
    where
        case categories.category
            when 'women' then entries.sex = 'f'
            when 'juniors' then entries.age <= {{ var('top_list_junior_age') }}
            when 'seniors' then entries.age >= {{ var('top_list_senior_age') }}
            when 'club' then entries.club is not null
            else true
        end
)

select
    list_id,
    category,
    rank() over (
        partition by list_id, category, case when category = 'club' then club end
        order by rating desc
    ) as place,
    member_code,
    last_name,
    first_name,
    club,
    rating
from categorised
