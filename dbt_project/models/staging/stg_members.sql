{{ kept('register_inputs') }}

-- A column that a file lacks leaves the value as it is. In format 1, it cleared it.
with latest as (
    select
        row_key,
        {% for column in register_columns() -%}
            arg_max_null({{ column }}, row_position)
            filter (where ('{{ column }}' in given_columns) is not false) as {{ column }},
        {% endfor -%}
        any_value(member_code) as member_code
    from {{ ref('stg_member_versions') }}
    group by row_key
)

select
    member_code,
    row_key as code_key,
    last_name,
    first_name,
    {{ name_words("concat_ws(' ', last_name, first_name)") }} as name_words,
    birth_date,
    year(birth_date)::integer as birth_year,
    sex,
    club,
    fide_id,
    coalesce(licensed, false) as is_licensed,
    member_from,
    member_until
from latest
