version: 2

models:
  - name: daily_statistics
    description: A day of one logged parameter at one place and depth, from its usable readings.
    config:
      diff_key: [location, parameter_code, depth_m, sample_date]
      diff_ignore: [result_id, row_id, location_id, parameter_id]
    columns:
      - {name: results, description: How many usable readings the day has.}
      - {name: min_value, description: The lowest reading.}
      - {name: mean_value, description: "The mean of the readings, with a < or > taken at its limit."}
      - {name: max_value, description: The highest reading.}
      - {name: censor, description: "< or > if every reading of the day has it."}
      - {name: result_id, description: One of the day's readings.}
