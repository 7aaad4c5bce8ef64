models:
  - name: players
    description: One row is a member of the register, as now known.
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
        data_tests: [unique, not_null]
      - name: last_name
        data_type: varchar
        description: "{{ doc('last_name') }}"
      - name: first_name
        data_type: varchar
        description: "{{ doc('first_name') }}"
      - name: birth_year
        data_type: integer
        description: The year of birth; null if unknown or suppressed.
      - name: sex
        data_type: varchar
        description: m or f; null if unknown.
      - name: club
        data_type: varchar
        description: The present club.
      - name: fide_id
        data_type: bigint
        description: The FIDE id; null if unknown or suppressed.
      - name: merged_into
        data_type: varchar
        description: The code that was kept, if this one was merged.
      - name: status
        data_type: varchar
        description: >-
          On the latest list: listed, struck, merged, or unlisted if never listed.
        data_tests:
          - accepted_values:
              name: accepted_values_players_status
              arguments:
                values:
                  - listed
                  - struck
                  - unlisted
                  - merged
      - name: qualifying_games
        data_type: integer
        description: The games towards a first rating (Art. 3.1).
      - name: member_from
        data_type: date
        description: The day of joining; null means always.
      - name: member_until
        data_type: date
        description: The day of leaving, after which exports and pages leave the member out.
      - name: is_suppressed
        data_type: boolean
        description: Whether a suppress decision withholds the name, birth year and FIDE id.
      - name: is_omitted
        data_type: boolean
        description: Whether the member is suppressed, and so has no row in anything public.
      - name: has_left
        data_type: boolean
        description: Whether member_until had passed when this release was made.
