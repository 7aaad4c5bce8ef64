ratingcore:
  target: dev
  outputs:
    # The small federation of seeds/.
    dev:
      type: duckdb
      path: dev.duckdb
      threads: 1
      config_options:
        autoinstall_known_extensions: false
    # A home's warehouse. Only ratingcore itself uses it, while it holds the home's lock.
    home:
      type: duckdb
      path: "{{ env_var('RATINGCORE_WAREHOUSE', '') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
