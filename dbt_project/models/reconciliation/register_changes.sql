with versions as not materialized (
    select * from {{ ref('stg_member_versions') }}
    where {{ since_format(2) }}
),

revised as (
    select row_key from versions
    group by row_key
    having count(*) > 1 and max(load_id) > {{ loaded_for_last_list() }}
),

given as (
    {% for field, column, value in [
        ('name', 'last_name', "concat_ws(', ', last_name, first_name)"),
        ('birth date', 'birth_date', 'birth_date::varchar'),
        ('FIDE id', 'fide_id', 'fide_id::varchar'),
    ] %}
        select
            member_code,
            file_id,
            row_position,
            load_id <= {{ loaded_for_last_list() }} as is_published,
            '{{ field }}' as field,
            {{ value }} as value
        from versions
        where
            row_key in (select revised.row_key from revised)
            and ('{{ column }}' in given_columns) is not false
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- A value is compared with that of the last list or, if it had none, the first that was given.
compared as (
    select
        member_code,
        field,
        coalesce(
            arg_max_null(value, row_position) filter (where is_published),
            arg_min(value, row_position) filter (where not is_published)
        ) as old_value,
        arg_max_null(value, row_position) as new_value,
        -- Where the last list had none, a value that has stayed the same since was filled in.
        bool_or(is_published)
        and arg_max_null(value, row_position) filter (where is_published) is null
        and old_value = new_value as is_filled_in
    from given
    group by member_code, field
    having old_value is distinct from new_value or is_filled_in
)

select
    compared.member_code,
    compared.field,
    case when compared.is_filled_in is not true then compared.old_value end as old_value,
    compared.new_value,
    max(given.file_id) as file_id
from compared
inner join given
    on
        compared.member_code = given.member_code
        and compared.field = given.field
        and compared.new_value is not distinct from given.value
where not given.is_published
group by all
