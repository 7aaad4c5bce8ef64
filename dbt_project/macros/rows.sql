{# Sorts rows in the order of their loading. #}
{% macro row_position(table) -%}
    (({{ table }}.file_id::bigint << 32) + {{ table }}.line)
{%- endmacro %}

{# Later than any load, for a file that has not left the inbox. #}
{% macro or_never(load_id) -%}
    coalesce({{ load_id }}, 2147483647)
{%- endmacro %}

{# Every loaded row that is not withdrawn. Each has its key's first spelling, as sealed rows do. #}
{% macro row_versions(table, id) -%}
    select
        loaded.* exclude ({{ id }}),
        {{ key_of('loaded.' ~ id) }} as row_key,
        {{ row_position('loaded') }} as row_position,
        first_value(loaded.{{ id }}) over by_age as {{ id }},
        first_value(loaded.file_id) over by_age as first_file_id,
        first_value(loaded.line) over by_age as first_line,
        case when withdrawn.outcome = 'voided' then withdrawn.decision_id end as withdrawn_by
    from {{ table }} as loaded
    left join {{ ref('stg_withdrawn_rows') }} as withdrawn
        on loaded.file_id = withdrawn.file_id and loaded.line = withdrawn.line
    window by_age as (partition by {{ key_of('loaded.' ~ id) }} order by loaded.file_id, loaded.line)
    qualify first_file_id is not null and withdrawn.outcome is distinct from 'dropped'
{%- endmacro %}

{# The last of them for each key. #}
{% macro latest_rows(table, id) -%}
    select * from ({{ row_versions(table, id) }}) as versions
    qualify row_number() over (partition by row_key order by row_position desc) = 1
{%- endmacro %}

{# A file as a withdraw decision names it, down to its version. #}
{% macro file_version(name, sha256) -%}
    {{ name }} || '@' || {{ sha256 }}[1:8]
{%- endmacro %}

{# A hash of the games of each of the reports, as they are written. #}
{% macro report_contents(reports) -%}
    select
        reports.report_id,
        sum(hash(
            games.round, games.result, white.code, white.name, white.fide_id, black.code,
            black.name, black.fide_id
        )) as content
    from {{ source('raw', 'games') }} as games
    inner join {{ reports }} as reports on games.report_id = reports.raw_report_id
    {% for colour in ['white', 'black'] -%}
        inner join (
            select entrants.* from {{ source('raw', 'entrants') }} as entrants
            semi join {{ reports }} as wanted on entrants.report_id = wanted.raw_report_id
        ) as {{ colour }} on games.{{ colour }}_entrant_id = {{ colour }}.entrant_id
    {% endfor -%}
    group by reports.report_id
{%- endmacro %}

{% macro register_columns() -%}
    {{ return([
        'last_name', 'first_name', 'birth_date', 'sex', 'club', 'fide_id', 'licensed',
        'member_from', 'member_until',
    ]) }}
{%- endmacro %}
