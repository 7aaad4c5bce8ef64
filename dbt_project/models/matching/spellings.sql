{{ kept('spelling_inputs', 'hash(name)') }}

{# How those who lack a letter write it: in its own language, in English, in German, in French. #}
{% set ways = [
    {'å': 'aa', 'đ': 'dj', 'ð': 'dh'},
    {'đ': 'dj', 'č': 'ch', 'ć': 'ch', 'ç': 'ch', 'š': 'sh', 'ş': 'sh', 'ș': 'sh', 'ž': 'zh',
     'ț': 'ts', 'ţ': 'ts', 'ñ': 'ny'},
    {'đ': 'dj', 'č': 'tsch', 'ć': 'tsch', 'ç': 'tsch', 'š': 'sch', 'ş': 'sch', 'ș': 'sch',
     'ž': 'sch', 'ț': 'tz', 'ţ': 'tz'},
    {'đ': 'dj', 'č': 'tch', 'ć': 'tch', 'š': 'ch', 'ž': 'j'},
] %}

with names as materialized (
    select distinct name from {{ ref('written_names') }}
    where {{ is_new('hash(name)') }}
),

bare as materialized (
    select
        names.name,
        {{ bare_name('nfc_normalize(names.name)') }} as bare_name,
        {{ bare_name('latin_names.latin') }} as latin
    from names
    left join {{ source('working', 'latin_names') }} as latin_names on names.name = latin_names.name
    where {{ since_format(2) }} and (latin is not null or bare_name != lower(names.name))
),

respelt as (
    select
        name,
        unnest(list_distinct([
            {% for way in ways -%}
                {{ respelt('bare_name', way) }},
            {% endfor -%}
            bare_name,
            latin
        ])) as spelling
    from bare
),

spellings as materialized (
    select
        name,
        {{ name_words('name') }} as name_words,
        true as is_as_written
    from names
    union all
    select
        name,
        {{ name_words('spelling') }} as name_words,
        false as is_as_written
    from respelt
)

select
    name,
    name_words,
    bool_or(is_as_written) as is_as_written
from spellings
group by name, name_words
having bool_or(len(name_words) > 0)
