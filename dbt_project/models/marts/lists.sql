with sizes as (
    select
        list_id,
        count(*) as players
    from {{ source('sealed', 'standings') }}
    where status = 'listed'
    group by list_id
)

select
    lists.list_id,
    lists.label,
    lists.published_on,
    -- Stamped at the moment of publication.
    null::timestamp as published_at,
    lists.period_start,
    lists.period_end,
    coalesce(sizes.players, 0)::integer as players,
    periods.is_opening
from {{ source('working', 'lists') }} as lists
inner join {{ source('sealed', 'periods') }} as periods
    on lists.list_id = periods.list_id and lists.list_id = periods.period_id
left join sizes on lists.list_id = sizes.list_id
