models:
  - name: departed_files
    description: >-
      One row is a file that has left the inbox, with the way that it left: overwritten or removed,
      alone or with all the others.

  - name: lost_rows
    description: One row is a table's row that counts, though there is a sign that it should not.

  - name: row_findings
    description: One row is a file with lost rows, and the withdrawal that would take them back.

  - name: result_findings
    description: One row is a report that counts, though there is a sign that it should not.

  - name: trip_findings
    description: One row is an unreported trip on the days of another trip of the same member.

  - name: withdrawal_findings
    description: One row is a withdrawal that fails, or an entry on the list that calls for one.

  - name: register_changes
    description: One row is a member's name, birth date or FIDE id that is new since the last list.

  - name: register_findings
    description: One row is a file that changes so much of the register that it may be no register.

  - name: second_thoughts
    description: >-
      One row is a review item on something that counts though the office's files no longer say it,
      and whether it is a finding of the gate.

  - name: open_findings
    description: >-
      One row is a second thought that stops this run: it is not dismissed, and no list was
      published with it.
