models:
  - name: typed_landings
    description: Every landing, with types.
    columns:
      - name: landing_id
        data_tests: [not_null, unique]
      - name: name_type
        data_tests:
          - accepted_values: {values: [Valid, Relict]}
      - name: class
        data_tests:
          - not_null: {severity: warn}
          - matches_regex: {name: class_has_no_stray_spaces, regex: '^\S(.*\S)?$', severity: warn}
      - name: mass_g
        data_tests:
          - accepted_range: {min_value: 0}

  - name: recent_landings
    description: Valid landings from first_year on. One with no year is left out.

  - name: class_masses
    description: The mean mass of each class.
    columns:
      - name: class
        data_tests: [not_null, unique]

  - name: heavy_landings
    description: Landings that are heavier than their class's mean.
    columns:
      - name: landing_id
        data_tests: [unique]
