version: 2

models:
  - name: locations
    description: A place that has an accepted result.
    columns:
      - name: location_id
        description: Made from the name alone, so it is the same in every build.
        data_tests: [unique]
      - name: location
        description: The name, trimmed and in upper case.
        data_tests: [unique]

  - name: parameters
    description: A parameter that has an accepted result.
    columns:
      - name: parameter_id
        data_tests: [unique]
      - name: parameter_code
        data_tests: [unique]
      - name: unit
        description: The unit of every value of this parameter.
      - name: speciation
        description: What the mass is expressed as, such as N for nitrate.
      - name: min_value
        description: Lower values are rejected as impossible.
      - name: max_value
        description: Higher values are rejected as impossible.

  - name: measurements
    description: An accepted result. trusted.observations has the same rows, with names and origins.
    columns:
      - name: location_id
        data_tests:
          - relationships: {to: trusted.locations, field: location_id}
      - name: parameter_id
        data_tests:
          - relationships: {to: trusted.parameters, field: parameter_id}
      - name: sample_date
        description: The day of sampling, or the first day of its month or year.
      - name: date_precision
        description: Whether the file gave a day, only a month, or only a year.
      - name: sample_time
        description: The time of day as the file wrote it, with no change of zone.
      - name: depth_m
        description: The sampling depth in metres.
      - name: value
        description: In the parameter's unit. With a censor it is the limit. NULL for a blank, or a non-detect with no limit.
      - name: censor
        description: "< for a non-detect, > for a result above the method's range, and otherwise NULL."
      - name: is_outlier
        description: Whether the value is outside its fences in trusted.outlier_fences. NULL if it could not be judged.
      - name: is_suspected_fill
        description: Whether the value seems to have been put in for a blank before the file arrived.
      - name: is_suspected_unit_shift
        description: Whether the value is about a thousand times its location's usual level.
      - name: is_usable
        description: False for a suspect value that nobody has reviewed. Fences, scores and trends leave those out.
      - name: review_decision
        description: The decision of seeds/review_decisions.csv that applies, if any.
      - name: source_row
        description: The data row of the file or sheet, counted from 1.
      - name: reading_key
        description: Links to the file, column and text as written. It holds within one build only.
        data_tests:
          - relationships: {to: cleaned.readings, field: reading_key}

  - name: observations
    description: An accepted result, with its names and its origin. The columns of trusted.measurements are described there.
    columns:
      - name: fraction
        description: Dissolved, total and so on, if the file says.
      - name: method
        description: Field or lab, and the file's code for the method.
      - name: raw_value
        description: The cell as written.
      - name: original_value
        description: The value in the parameter's unit, before any correction.
      - name: is_unit_assumed
        description: Whether the unit or speciation comes from seeds/parameter_aliases.csv, since the file states none.

  - name: rejected_rows
    description: A refused result, with its origin and its reason.
    columns:
      - name: raw_value
        description: The cell as written.
      - name: reason
        description: A code of seeds/reject_reasons.csv.
        data_tests:
          - relationships: {to: seeds.reject_reasons, field: reason}
      - name: explanation
        description: The reason in a sentence.
      - name: is_set_aside
        description: True where nothing is wrong with the file, as for a quality-control sample or a totals row.
      - name: value
        description: The value in the parameter's unit, if it could be read.

  - name: duplicate_rows
    description: A result dropped as a copy. The kept_ columns name the one in trusted.measurements.

  - name: gaps
    description: A run of months with no result, between two results of one location and parameter.
    columns:
      - name: from_date
        description: The first day of the first missing month.
      - name: to_date
        description: The first day of the last missing month.
      - name: is_small
        description: Whether it is no longer than small_gap_months.
      - name: usual_interval_months
        description: The median step between the series' sampled months. At 3, gaps of 2 months are the sampling plan.

  - name: outlier_fences
    description: The fences that set is_outlier, in the parameter's unit.
    data_tests:
      - unique: {columns: [location_id, parameter_id]}
    columns:
      - name: location_id
        description: NULL under outlier_rule pooled.
      - name: is_log_scale
        description: Whether the quartiles and their range were taken on logarithms.

  - name: ingestion_runs
    description: A file or sheet as one build processed it. Rows are only ever added.
    columns:
      - name: ingestion_run_id
        data_tests: [unique]
      - name: ingested_at
        description: When the build started, in UTC.
      - name: raw_rows
        description: The file's data rows.
      - name: raw_measurement_rows
        description: The results in those rows, which equal the accepted, the rejected and the duplicates.
