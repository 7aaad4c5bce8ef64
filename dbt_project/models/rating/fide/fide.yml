models:
  - name: fide_opening
    description: One row is a member on the opening table or, with no such table, on FIDE's own list.

  - name: fide_events
    description: One row is a tournament of the period, or its part of a long one.

  - name: fide_official_changes
    description: >-
      One row is a member on the latest of FIDE's own lists that is loaded, beside the rating that we
      have taken for that month so far.

  - name: fide_peaks
    description: One row is a member whose past ratings this list puts right, with their true peak.

  - name: fide_carried_ratings
    description: One row is a Swiss rating that this list may carry over.
