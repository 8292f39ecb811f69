version: 2

models:
  - name: parameter_objectives
    description: The objectives of seeds/objectives.csv, in each parameter's stored unit.
    columns:
      - name: parameter_code
        data_tests: [unique]

  - name: objective_tests
    description: Each result of a parameter that has an objective, with its outcome.
    columns:
      - name: outcome
        description: passed or failed; or, for a result that is left out, censored, suspected fill or suspected unit shift.
      - name: excursion
        description: How far a failed result is from its objective; 1 is twice a maximum or half a minimum.

  - name: exceedances
    description: The usable results that fail their objective, each with its file, row and raw text.
    columns:
      - name: excursion
        description: How far the result is from its objective; 1 is twice a maximum or half a minimum.

  - name: water_quality_scores
    description: The CCME Water Quality Index of each location, by year and for the whole record. A screening aid, not a legal status.
    data_tests:
      - unique: {columns: [location_id, year]}
      - expression_is_true: {expression: "(score is null) = (band = 'not enough data')"}
    columns:
      - name: year
        description: The calendar year, or NULL for the whole record.
      - name: score
        description: From 0 (worst) to 100, or NULL if there is not enough data.
        data_tests:
          - accepted_range: {min_value: 0, max_value: 100}
      - name: band
        description: The band of the rounded score, or "not enough data".
      - name: f1
        description: Scope, the percentage of parameters with a failed test.
      - name: f2
        description: Frequency, the percentage of tests that failed.
      - name: f3
        description: Amplitude, from 0 to 100, for how far they failed.
      - name: parameters
        description: The parameters with at least min_score_results tests in the period.
      - name: tests
        description: The results of those parameters that passed or failed.
      - name: left_out_suspected_fills
        description: Unreviewed suspected fills.
      - name: left_out_unit_shifts
        description: Unreviewed suspected unit shifts.
      - name: left_out_censored
        description: Results with a < or > whose limit leaves the outcome open.
      - name: left_out_too_few
        description: Tests of parameters that have fewer than min_score_results in the period.
