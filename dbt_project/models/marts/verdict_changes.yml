models:
  - name: verdict_changes
    description: >-
      One row is a published tournament whose verdict a later list changed. `tournaments` has only
      the last verdict.
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: list_id
        data_type: varchar
        description: The list that books the change.
      - name: corrects_list_id
        data_type: varchar
        description: The list that rated the tournament.
      - name: tournament_id
        data_type: varchar
        description: "{{ doc('tournament_id') }}"
      - name: status_before
        data_type: varchar
        description: accepted or rejected, as published until then.
      - name: reason_before
        data_type: varchar
        description: Why it was rejected.
      - name: status_after
        data_type: varchar
        description: accepted, rejected, or withdrawn if its results are.
      - name: reason_after
        data_type: varchar
        description: Why it is rejected.
      - name: decision_id
        data_type: varchar
        description: The decision behind it, if there is one.
      - name: file
        data_type: varchar
        description: The results or the announcement behind it, if a file is.
