models:
  - name: reruns
    description: One row is a published period that a later list ran again (Art. 2.4).

  - name: rerun_tournaments
    description: >-
      One row is a tournament of such a period, with its verdict before and after, and the files and
      decisions that came in between.
