ratingcore:
  target: home
  outputs:
    home:
      type: duckdb
      path: "{{ env_var('RATINGCORE_WAREHOUSE') }}"
      threads: 1
      # Or dbt keeps the file locked after it has run.
      keep_open: false
      config_options:
        autoinstall_known_extensions: false
