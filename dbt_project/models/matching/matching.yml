models:
  - name: spellings
    description: One row is a name as written, without its titles, or in another transliteration.

  - name: member_names
    description: One row is a spelling of a member's present or former name.

  - name: identities
    description: >-
      One row is a way of writing a player, with the member that it means: by code, then FIDE id,
      then name with birth year. An id is not trusted beside another person's name.

  - name: entrants
    description: >-
      One row is a player as one report writes them, matched to a member or else a guest. A link
      decision comes before all other matching.

  - name: lookalikes
    description: >-
      One row is a stranger and a member whose name sounds the same or is a slip of the pen away, or
      who has the same surname and birth year.

  - name: strangers
    description: One row is an identity that nothing matches to a member, and that could be one.

  - name: mistyped_names
    description: One row is a new stranger and a member whose name is a slip of the pen away.

  - name: written_names
    description: One row is a name as a report or the register writes it.

  - name: links
    description: One row is the link decision that holds for a name, in one tournament or in all.

  - name: spelling_inputs
    description: One row is a written name, as a unit of `spellings`.

  - name: identity_inputs
    description: One row is an identity, with a stamp of the members whom it points to.

  - name: entrant_inputs
    description: One row is a report, with a stamp of its tournament, its matches and its links.

  - name: lookalike_inputs
    description: One row is a stranger, with a stamp of the register's names.

  - name: confirmed_spellings
    description: One row is a way of writing a member's name that link decisions have confirmed.

  - name: doubts
    description: One row is an entrant whose match a person should look at, with the likely members.

unit_tests:
  - name: a_code_is_trusted_unless_the_name_or_the_birth_year_is_another_persons
    model: identities
    given:
      - input: ref('stg_members')
        format: csv
        rows: |
          member_code,code_key,name_words,birth_year
          0723,723,"[anna, muster]",1990
      - input: ref('member_names')
        format: csv
        rows: |
          member_code,name_words,is_as_written
          0723,"[anna, muster]",true
      - input: ref('spellings')
        format: csv
        rows: |
          name,name_words,is_as_written
          Anna Muster,"[anna, muster]",true
      - input: source('raw', 'entrants')
        format: csv
        rows: |
          code,name,birth_year
          723,Anna Muster,2004
          723,Anna Muster,2005
          723,Gina Rossi,1990
          ,Anna Muster,1990
          ,Anna Muster,1991
    expect:
      format: csv
      rows: |
        name,birth_year,member_code,matched_by
        Anna Muster,2004,0723,code
        Anna Muster,2005,,
        Gina Rossi,1990,,
        Anna Muster,1990,0723,name_and_birth_year
        Anna Muster,1991,,
