version: 2

seeds:
  - name: known_parameters
    description: The parameters that can be stored, each with its unit and the range outside which a value is impossible.
    config:
      column_types: {parameter_id: integer, parameter_code: varchar, min_value: double, max_value: double}
    columns:
      - name: parameter_id
        description: Give a new parameter the next number, and never reuse one.
        data_tests: [not_null, unique]
      - name: parameter_code
        description: The parameter's name in queries. It is also an alias of itself.
        data_tests: [not_null, unique]
      - name: unit
        description: The unit that values are converted to, spelled as in seeds/units.csv.
        data_tests:
          - not_null
          - relationships: {to: seeds.units, field: unit}
      - name: speciation
        description: What the mass is expressed as, such as N for nitrate.
      - name: is_speciation_required
        description: Whether a mass concentration can't be read without a stated or assumed speciation.
      - name: is_concentration
        description: Whether the default outlier fences use a log scale.

  - name: parameter_aliases
    description: The names that files give to parameters. Case, spaces, punctuation and accents don't matter.
    config:
      column_types: {alias: varchar, parameter_code: varchar, speciation: varchar, assumed_unit: varchar, assumed_speciation: varchar}
    columns:
      - name: parameter_code
        description: A code of seeds/known_parameters.csv, or "ignore".
        data_tests:
          - not_null
          - relationships: {to: seeds.known_parameters, field: parameter_code, config: {where: "parameter_code <> 'ignore'"}}
      - name: speciation
        description: The speciation that the name itself states.
      - name: assumed_unit
        description: The unit to use when the file states none. Such results are marked is_unit_assumed.
      - name: assumed_speciation
        description: The speciation to use when the file states none. Such results are marked is_unit_assumed.

  - name: parameter_variants
    description: Where a unit or a fraction makes a result another parameter, such as oxygen in % or dissolved zinc.
    columns:
      - name: condition
        description: A base unit, a fraction, or "no unit".
      - name: variant_code
        data_tests:
          - relationships: {to: seeds.known_parameters, field: parameter_code}
    data_tests:
      - unique: {columns: [parameter_code, condition]}

  - name: units
    description: Spellings of units. A value in its base unit is (value + offset_before) * factor.
    config:
      column_types: {factor: double, offset_before: double}
    columns:
      - name: unit
        data_tests: [not_null, unique]
      - name: factor
        data_tests: [not_null]
      - name: speciation
        description: The speciation that the unit itself states, as in mg N/L.

  - name: conversions
    description: Factors from another speciation, or from moles or equivalents, to mg/L in the parameter's own speciation.
    config:
      column_types: {factor: double}
    data_tests:
      - unique: {columns: [parameter_code, reported_as]}

  - name: heading_words
    description: The words, other than names and units, that a heading may hold. A filler word means nothing.
    columns:
      - name: kind
        data_tests:
          - accepted_values: {values: [fraction, speciation, method, filler]}
