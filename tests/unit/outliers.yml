unit_tests:
  - name: a_value_on_its_fence_is_inside_it
    description: >
      Ammonia has quartiles of 0.4 and 0.6, so fences of 0.1 and 0.9, which floating point misses.
      BOD has equal quartiles, so it is not judged. Neither is a non-detect.
    model: cleaned.outliers
    overrides: {vars: {outlier_rule: pooled, iqr_multiplier: 1.5}}
    given:
      - {input: cleaned.doubts, rows: []}
      - input: cleaned.accepted_results
        format: csv
        rows: |
          result_id,location,parameter_code,censor,value
          1,WEIR,ammonia,,0.099
          2,WEIR,ammonia,,0.1
          3,WEIR,ammonia,,0.4
          4,WEIR,ammonia,,0.4
          5,WEIR,ammonia,,0.5
          6,MILL,ammonia,,0.6
          7,MILL,ammonia,,0.6
          8,MILL,ammonia,,0.9
          9,MILL,ammonia,,0.901
          10,MILL,ammonia,<,50
          11,WEIR,bod5,,5
          12,WEIR,bod5,,5
          13,WEIR,bod5,,5
          14,WEIR,bod5,,5
          15,WEIR,bod5,,99
    expect:
      rows: [{result_id: 1}, {result_id: 9}]

  - name: each_location_has_fences_from_enough_usable_values
    description: >
      The weir has just enough values, on a log scale for the concentration. The mill has one too few,
      since its zero, its non-detect and its doubted value don't count.
    model: cleaned.fences
    overrides: {vars: {outlier_rule: location, iqr_multiplier: 1.5, min_values_for_fences: 3}}
    given:
      - input: staging.parameters
        rows: [{parameter_code: nitrate, is_concentration: true}, {parameter_code: temperature, is_concentration: false}]
      - input: cleaned.judged_results
        format: csv
        rows: |
          location,parameter_code,censor,value,is_usable
          WEIR,nitrate,,1,true
          WEIR,nitrate,,4,true
          WEIR,nitrate,,16,true
          WEIR,temperature,,0,true
          WEIR,temperature,,4,true
          WEIR,temperature,,12,true
          MILL,nitrate,,0,true
          MILL,nitrate,,1,true
          MILL,nitrate,,4,true
          MILL,nitrate,<,16,true
          MILL,nitrate,,16,false
    expect:
      rows:
        - {location: WEIR, parameter_code: nitrate, lower_fence: 0.25, upper_fence: 64}
        - {location: WEIR, parameter_code: temperature, lower_fence: -7, upper_fence: 17}
