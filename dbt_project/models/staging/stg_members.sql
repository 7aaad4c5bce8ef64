{{ config(materialized='table') }}

with latest as (
    {{ latest_rows(source('raw', 'members'), 'member_code') }}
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
