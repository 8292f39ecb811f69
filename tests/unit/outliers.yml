unit_tests:
  - name: a_value_on_its_fence_is_inside_it
    description: >
      Parameter 1 has quartiles of 0.4 and 0.6, so fences of 0.1 and 0.9, which floating point misses.
      Parameter 2 has equal quartiles, so it is not judged. Neither is a non-detect.
    model: trusted.measurements
    overrides: {vars: {outlier_rule: pooled, iqr_multiplier: 1.5}}
    given:
      - input: cleaned.accepted_results
        format: sql
        rows: |
          select 1 as parameter_id, unnest([0.099, 0.1, 0.4, 0.4, 0.5, 0.6, 0.6, 0.9, 0.901]) as value, null as censor
          union all select 1, 50, '<'
          union all select 2, unnest([5, 5, 5, 5, 99]), null
    expect:
      format: sql
      rows: |
        select unnest([0.099, 0.901]) as value, true as is_outlier
        union all select unnest([0.1, 0.4, 0.4, 0.5, 0.6, 0.6, 0.9]), false
        union all select unnest([50, 5, 5, 5, 5, 99]), null

  - name: each_location_has_fences_from_enough_usable_values
    description: >
      Location 1 has just enough values, on a log scale for the concentration. Location 2 has one too few,
      since its zero, its non-detect and its suspect value don't count.
    model: trusted.outlier_fences
    overrides: {vars: {outlier_rule: location, iqr_multiplier: 1.5, min_values_for_fences: 5}}
    given:
      - input: seeds.known_parameters
        rows: [{parameter_id: 1, is_concentration: true}, {parameter_id: 2, is_concentration: false}]
      - input: cleaned.flagged_results
        format: sql
        rows: |
          select 1 as location_id, 1 as parameter_id, unnest([1, 2, 4, 8, 16]) as value, null as censor, true as is_usable
          union all select 1, 2, unnest([0, 2, 4, 8, 16]), null, true
          union all select 2, 1, unnest([0, 1, 2, 4, 8]), null, true
          union all select 2, 1, 16, '<', true
          union all select 2, 1, 16, null, false
    expect:
      rows:
        - {location_id: 1, parameter_id: 1, lower_fence: 0.25, upper_fence: 64}
        - {location_id: 1, parameter_id: 2, lower_fence: -7, upper_fence: 17}
