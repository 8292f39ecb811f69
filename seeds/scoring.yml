version: 2

seeds:
  - name: objectives
    description: The standard that each parameter is held to, for exceedances and scores.
    config: {declared_columns: true}
    data_tests:
      - expression_is_true: {expression: "coalesce(objective_min, objective_max) is not null"}
      - expression_is_true: {expression: "coalesce(objective_min <= objective_max, true)"}
      - expression_is_true: {expression: "coalesce(least(objective_min, objective_max) >= 0, true)"}
    columns:
      - name: parameter_code
        description: A code from seeds/known_parameters.csv.
        data_tests: [not_null]
      - name: objective_min
        data_type: double
        description: A result below this fails. Blank for none.
      - name: objective_max
        data_type: double
        description: A result above this fails. Blank for none.
      - name: unit
        description: The unit of the two limits; blank for the stored one. Nitrogen forms are always as N, and phosphorus forms as P.
      - name: source
        description: Where the objective comes from.

  - name: score_bands
    description: The name of each range of the rounded CCME index.
    config: {declared_columns: true, unique_key: [band]}
    columns:
      - name: band
      - name: lowest_score
        data_type: integer
        data_tests: [unique]
