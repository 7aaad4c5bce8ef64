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
