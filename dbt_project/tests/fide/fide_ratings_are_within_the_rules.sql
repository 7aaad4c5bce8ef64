-- 7.2.1
select
    list_id,
    member_code,
    rating
from ({{ new_rows_with_rules('rating_history') }}) as history
where
    {{ under('fide') }}
    and rating < min_rating
    and list_id not in (
        select lists.list_id from {{ ref('lists') }} as lists
        where lists.is_opening
    )
union all
-- 7.1.4 and 8.2.3
select
    entries.list_id,
    entries.member_code,
    entries.points as rating
from ({{ new_rows_with_rules('rating_ledger') }}) as entries
left join {{ source('sealed', 'standings') }} as standings
    on entries.list_id = standings.list_id and entries.member_code = standings.member_code
where
    {{ under('fide') }}
    and entries.kind = 'entry'
    and entries.article = '8.2'
    and (
        standings.qualifying_games >= entries.first_rating_games
        and entries.points between entries.min_first_rating and entries.max_first_rating
    ) is not true
