models:
  - name: list_activity
    description: One row is a list, with how much was played and how its ratings drifted.
    config:
      contract: {enforced: true}
    columns:
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: players
        data_type: integer
        description: How many players are on the list.
      - name: active_players
        data_type: bigint
        description: Those of them with a game that counted in its period.
      - name: games
        data_type: bigint
        description: The games that counted for at least one side, as first published.
      - name: arrivals
        data_type: bigint
        description: The players who were not on the list before.
      - name: mean_rating
        data_type: double
        description: The mean rating of the list.
      - name: drift
        data_type: double
        description: The mean change of those who were on the list before as well.
