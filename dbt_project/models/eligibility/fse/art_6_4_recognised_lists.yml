models:
  - name: art_6_4_recognised_lists
    description: One row is a loaded foreign rating from a list that the rulebook recognises.

unit_tests:
  - name: national_means_every_federation_but_not_fide
    model: art_6_4_recognised_lists
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          recognised_lists
          [national]
      - input: source('period', 'foreign_ratings')
        format: csv
        rows: |
          source
          FIDE
          GER
          FRA
    expect:
      format: csv
      rows: |
        source,is_fide
        GER,false
        FRA,false

  - name: a_rulebook_can_name_single_lists
    model: art_6_4_recognised_lists
    given:
      - input: source('period', 'rulebook')
        format: csv
        rows: |
          recognised_lists
          "[FIDE, GER]"
      - input: source('period', 'foreign_ratings')
        format: csv
        rows: |
          source
          FIDE
          GER
          FRA
    expect:
      format: csv
      rows: |
        source,is_fide
        FIDE,true
        GER,false
