ratingcore:
  target: home
  outputs:
    home:
      type: duckdb
      path: "{{ env_var('RATINGCORE_WAREHOUSE') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
