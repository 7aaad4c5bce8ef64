models:
  - name: named_guests
    description: >-
      One row is a player as a report writes them, whose name may be published if they are a guest.
      Those who may be a suppressed member have no row.
