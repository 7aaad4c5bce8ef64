{{ config(materialized='ephemeral') }}

select name from {{ source('raw', 'entrants') }}
union all
select concat_ws(' ', last_name, first_name) as name from {{ source('raw', 'members') }}
