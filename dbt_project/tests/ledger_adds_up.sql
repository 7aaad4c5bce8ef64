-- If each list's points are the step from the list before, all points add up to the rating.
with next_lists as (
    select
        list_id,
        lead(list_id) over (order by list_id) as next_list_id
    from {{ ref('lists') }}
),

movements as not materialized (
    select
        list_id,
        member_code,
        points
    from ({{ new_rows('rating_ledger') }}) as ledger
    union all
    select
        list_id,
        member_code,
        -rating as points
    from ({{ new_rows('rating_history') }}) as closing
    union all
    select
        next_lists.next_list_id as list_id,
        opening.member_code,
        opening.rating as points
    from {{ ref('rating_history') }} as opening
    inner join next_lists on opening.list_id = next_lists.list_id
    where next_lists.next_list_id > {{ published_through() }}
)

select
    list_id,
    member_code,
    sum(points) as unexplained_points
from movements
where
    list_id >= ({{ first_unbalanced_list('movements', 'member_code', '(100 * points)::bigint') }})
group by list_id, member_code
having sum(points) != 0 or count(points) < count(*)
