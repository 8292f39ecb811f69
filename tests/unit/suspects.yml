unit_tests:
  - name: a_fill_is_a_spike_at_the_median
    description: >
      Each parameter has the values 1 to 170, and a spike. Only the first's is in the middle, detected, large enough
      and spread over time, in a file with enough results.
    model: cleaned.suspected_fills
    overrides:
      vars: {min_fill_results: 200, min_fill_count: 30, min_fill_days: 30, min_fill_ratio: 2.0, min_off_centre_fill_ratio: 5.0}
    given:
      - input: cleaned.accepted_results
        format: sql
        rows: |
          with spikes (parameter_id, value, censor, results, days) as (
              values (1, 85.5, null, 30, 30), (2, 0.5, null, 30, 30), (3, 85.5, '<', 30, 30), (4, 85.5, null, 29, 30), (5, 85.5, null, 30, 29)
          )
          select 1 as file_id, parameter_id, value as original_value, censor, date '2024-01-01' + (days * (n % 2))::integer as sample_date
          from spikes, range(results) as copies (n)
          union all
          select 1, parameter_id, n, null, date '2024-01-01' from spikes, range(1, 171) as others (n)
    expect:
      rows: [{parameter_id: 1, value: 85.5, results: 30}]

  - name: a_unit_shift_is_a_separate_cluster_a_thousand_times_higher
    description: Location 1 has one. Location 2 has a flood's tail of values on the way up, and location 3 too few results.
    model: cleaned.unit_shift_ranges
    overrides: {vars: {min_values_for_unit_shift: 8, unit_shift_tolerance: 5.0}}
    given:
      - input: seeds.known_parameters
        rows: [{parameter_id: 1, unit: mg/L}]
      - input: cleaned.suspected_fills
        rows: []
      - input: cleaned.readings
        format: sql
        rows: select unnest([1, 2, 3, 4]) as reading_key, unnest([0.01, 0.02, 2, 20]) as value, 1 as parameter_id
      - input: cleaned.samples
        rows: [{row_key: 1, location_id: 1}, {row_key: 2, location_id: 2}, {row_key: 3, location_id: 3}]
      - input: cleaned.first_results
        format: sql
        rows: |
          select 1 as row_key, unnest([1, 1, 2, 2, 2, 2, 2, 4]) as reading_key
          union all select 2, unnest([1, 2, 2, 2, 2, 2, 3, 4])
          union all select 3, unnest([1, 2, 2, 2, 2, 2, 4])
    expect:
      rows: [{location_id: 1, usual_value: 0.02, lowest_shifted: 7.5, highest_shifted: 100}]
