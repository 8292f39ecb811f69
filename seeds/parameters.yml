version: 2

seeds:
  - name: known_parameters
    tags: [starter]
    description: The listed parameters, each with its unit and the range outside which a value is impossible.
    config: {declared_columns: true, unique_key: [parameter_code]}
    columns:
      - name: parameter_id
        data_type: integer
        description: Leave it blank, and one is made from the code.
        data_tests: [unique]
      - name: parameter_code
        description: The parameter's name in queries. It is also an alias of itself.
        data_tests: [not_null, unique]
      - {name: parameter_name}
      - name: unit
        description: The unit that values are converted to, spelled as in seeds/units.csv.
        data_tests:
          - not_null
          - relationships: {to: seeds.units, field: unit}
      - {name: speciation, description: "What the mass is expressed as, such as N for nitrate."}
      - name: is_speciation_required
        data_type: boolean
        description: Whether a mass with no stated speciation is kept apart, as the code with _unspecified after it.
      - {name: min_value, data_type: double, description: A lower value is rejected.}
      - {name: max_value, data_type: double, description: A higher value is rejected.}
      - {name: is_concentration, data_type: boolean, description: Whether the default outlier fences use a log scale.}
      - {name: usual_min, data_type: double, description: An assumed unit is withdrawn if most values are below this.}
      - {name: usual_max, data_type: double, description: An assumed unit is withdrawn if most values are above this.}

  - name: parameter_aliases
    tags: [starter]
    description: The names that files give to parameters. Case, spaces, punctuation and accents don't matter.
    config: {declared_columns: true, unique_key: [alias]}
    columns:
      - {name: alias, description: "Of two rows for one name, the later counts."}
      - name: parameter_code
        description: A code of seeds/known_parameters.csv; or unlisted, to keep it under its own name; or ignore.
        data_tests:
          - not_null
          - relationships:
              to: seeds.known_parameters
              field: parameter_code
              config: {where: "parameter_code not in ('ignore', 'unlisted')"}
      - {name: speciation, description: The speciation that the name itself states.}
      - {name: assumed_unit, description: The unit to use when the file states none.}
      - {name: assumed_speciation, description: The speciation to use when the file states none.}

  - name: parameter_variants
    tags: [starter]
    description: Where a unit, fraction, basis or method makes a result another parameter, such as oxygen in % or dissolved zinc.
    config: {declared_columns: true, unique_key: [parameter_code, condition]}
    columns:
      - {name: parameter_code}
      - name: condition
        description: A base unit, a fraction, a basis such as "20 Day", "no unit", or a method's first word, as in "lab method".
      - name: variant_code
        description: A code of seeds/known_parameters.csv, or unlisted to keep such results apart under their own name.
        data_tests:
          - relationships: {to: seeds.known_parameters, field: parameter_code, config: {where: "variant_code <> 'unlisted'"}}

  - name: units
    tags: [starter]
    description: Spellings of units. A value in its base unit is (value + offset_before) * factor.
    config: {declared_columns: true, unique_key: [unit], case_sensitive_key: true}
    columns:
      - name: unit
        data_tests: [not_null, unique]
      - name: base_unit
        data_tests: [not_null]
      - name: factor
        data_type: double
        data_tests: [not_null]
      - {name: offset_before, data_type: double}
      - {name: speciation, description: "The speciation that the unit itself states, as in mg N/L."}

  - name: conversions
    tags: [starter]
    description: Factors from another speciation, or from moles or equivalents, to mg/L in the parameter's own speciation.
    config: {declared_columns: true, unique_key: [parameter_code, reported_as]}
    columns:
      - {name: parameter_code}
      - {name: reported_as}
      - name: factor
        data_type: double
        data_tests: [not_null]

  - name: heading_words
    tags: [starter]
    description: The words, other than names and units, that a heading may hold. A filler word means nothing.
    config: {declared_columns: true, unique_key: [word, kind]}
    columns:
      - {name: word}
      - name: kind
        data_tests:
          - accepted_values: {values: [fraction, speciation, method, filler]}
      - {name: meaning}

  - name: default_limits
    tags: [starter]
    description: Reporting limits, for where a file gives none, as when it says only BDL.
    config: {declared_columns: true, unique_key: [parameter_code, file_pattern]}
    columns:
      - name: parameter_code
        data_tests:
          - not_null
          - relationships: {to: seeds.known_parameters, field: parameter_code}
      - name: reporting_limit
        data_type: double
        description: Your lab's, in the parameter's stored unit. Non-detects and quality checks use it.
        data_tests:
          - not_null: {config: {where: typical_limit is null}}
          - accepted_range: {min_value: 0, inclusive: false}
      - {name: file_pattern, description: "The files that it holds for, or blank for all."}
      - name: typical_limit
        data_type: double
        description: That of most labs. Quality checks fall back on it, but no result is given it.
