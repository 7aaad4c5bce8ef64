{# A name's words in alphabetical order, so that Müller, Mueller and MULLER are one. #}
{% macro name_words(name) -%}
    list_sort(list_filter(
        regexp_extract_all(
            regexp_replace(
                translate(replace(strip_accents(lower({{ name }})), 'ß', 'ss'), 'øłđı''’', 'oldi'),
                '([aou])e', '\1', 'g'
            ),
            '[\p{L}\p{N}]+'
        ),
        lambda word: word not in ('dr', 'prof')
    ))
{%- endmacro %}

{# How many of `words` stand among `others` in full, cut short or with a slip of the pen. #}
{% macro words_found(words, others) -%}
    len(list_filter({{ words }}, lambda word: len(list_filter({{ others }}, lambda other:
        starts_with(word, other) or starts_with(other, word)
        or damerau_levenshtein(word, other) <= least(len(word), len(other), 8) // 4
    )) > 0))
{%- endmacro %}

{# `similar` if one name could be the other written carelessly, `partial` if they share a word. #}
{% macro name_likeness(written, registered) -%}
    case
        when coalesce(len({{ written }}), 0) = 0 then 'unnamed'
        when {{ written }} = {{ registered }} then 'same'
        when
            least({{ words_found(written, registered) }}, {{ words_found(registered, written) }})
            >= least(len({{ written }}), len({{ registered }}))
            then 'similar'
        when list_has_any({{ written }}, {{ registered }}) then 'partial'
        else 'other'
    end
{%- endmacro %}

{# A name without titles, and without the rating or federation that may stand beside it. #}
{% macro bare_name(name) -%}
    regexp_replace(
        lower({{ name }}),
        '\([^)]*\)|\[[^]]*\]|(^|[\s,.;/])'
        || '((w?[gifcn]m|a[gifc]m|dipl|ing|med|phil|iur|lic|mag|jun|sen|jr|sr|\d+)([\s,.;/]+|$))+',
        ' ', 'g'
    )
{%- endmacro %}

{# The text with each of the letters spelt out. #}
{% macro respelt(text, spellings) -%}
    {% for _ in spellings %}replace({% endfor %}{{ text }}
    {%- for letter, spelling in spellings.items() %}, '{{ letter }}', '{{ spelling }}'){% endfor %}
{%- endmacro %}

{# The same for the spellings that languages give one sound: Iwanow, Ivanoff; Jurij, Yuri. #}
{% macro word_sound(word) -%}
    {% set sounds = [
        ('tsch|tch|ch|cz|cs|kh|ck|q|k', 'c'), ('d?(sch|sh|zh|sz)|s+|t?z', 's'), ('x', 'cs'),
        ('ph|[wvf]+', 'f'), ('ou', 'u'), ('[yji]+e?', 'i'), ('ai', 'ei'), ('th|dt|t+', 't'),
        ('c+', 'c'), ('l+', 'l'), ('m+', 'm'), ('n+', 'n'), ('r+', 'r'), ('p+', 'p'),
    ] -%}
    {% for _ in sounds %}regexp_replace({% endfor %}{{ word }}
    {%- for pattern, sound in sounds %}, '{{ pattern }}', '{{ sound }}', 'g'){% endfor %}
{%- endmacro %}

{% macro name_sound(words) -%}
    list_sort([{{ word_sound('word') }} for word in {{ words }}])
{%- endmacro %}

{# The name with each of its words left out in turn. #}
{% macro less_one_word(words) -%}
    [
        list_concat({{ words }}[:place - 1], {{ words }}[place + 1:])
        for place in generate_series(1, len({{ words }}))
    ]
{%- endmacro %}

{# From 0 to 1, by letters and digits alone. #}
{% macro title_likeness(one, other) -%}
    jaro_winkler_similarity(
        regexp_replace(strip_accents(lower({{ one }})), '[^\p{L}\p{N}]', '', 'g'),
        regexp_replace(strip_accents(lower({{ other }})), '[^\p{L}\p{N}]', '', 'g')
    )
{%- endmacro %}
