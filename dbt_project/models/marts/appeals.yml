models:
  - name: appeals
    description: One row is an appeal (Art. 9), as now known.
    config:
      contract: {enforced: true}
      meta: {is_sorted: true}
    columns:
      - name: appeal_id
        data_type: varchar
        description: The appeal's id.
        data_tests: [unique, not_null]
      - name: member_code
        data_type: varchar
        description: "{{ doc('member_code') }}"
      - name: list_id
        data_type: varchar
        description: "{{ doc('list_id') }}"
      - name: filed_on
        data_type: date
        description: The day that it was filed.
      - name: appeal_until
        data_type: date
        description: >-
          The last day to appeal against that list (Art. 9.1); null while it is unpublished.
      - name: is_in_time
        data_type: boolean
        description: Whether it was filed by that day.
      - name: decided_on
        data_type: date
        description: The day of the first decision on it.
      - name: escalate_until
        data_type: date
        description: The last day to take a rejection to the central president (Art. 9.2).
      - name: escalated_on
        data_type: date
        description: The day that it went to the central president.
      - name: is_escalated_in_time
        data_type: boolean
        description: Whether that was by the last day; null if it did not go.
      - name: status
        data_type: varchar
        description: open, escalated, upheld, rejected or withdrawn.
