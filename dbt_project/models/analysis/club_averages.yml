models:
  - name: club_averages
    description: One row is a club on a list.
    config:
      contract: {enforced: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: club
        data_type: varchar
        description: "{{ doc('listed_club') }}"
      - name: players
        data_type: bigint
        description: How many of its members are on the list.
      - name: mean_rating
        data_type: double
        description: Their mean rating.
      - name: top_rating
        data_type: integer
        description: Their highest rating.
