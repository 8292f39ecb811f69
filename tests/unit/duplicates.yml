unit_tests:
  - name: the_sample_rule_drops_only_repeated_rows
    description: >
      Row 2 repeats row 1 in another spelling. Row 3 shares one value with them, row 4 has its own sample id,
      and row 5 was taken later that day.
    model: cleaned.first_results
    overrides: {vars: {duplicate_rule: sample}}
    given:
      - input: staging.files
        rows: [{file_id: 1, source: monitoring}]
      - &none_rejected
        input: cleaned.rejected_results
        rows: []
      - &five_rows
        input: cleaned.samples
        format: csv
        rows: |
          row_key,location_id,sample_date,sample_time,sample_id
          1,1,2024-01-01,,
          2,1,2024-01-01,,
          3,1,2024-01-01,,
          4,1,2024-01-01,,B
          5,1,2024-01-01,09:15:00,
      - &readings
        input: cleaned.readings
        format: csv
        rows: |
          reading_key,finding_key,file_id,value_text,is_blank
          1,1,1,7,false
          2,1,1,7.0,false
          3,2,1,10,false
          4,3,1,11,false
      - &results
        input: cleaned.results
        format: sql
        rows: select unnest([1, 1, 2, 2, 3, 3, 4, 4, 5, 5]) as row_key, unnest([1, 3, 2, 3, 1, 4, 1, 3, 1, 3]) as reading_key
    expect:
      format: sql
      rows: select unnest([1, 1, 3, 3, 4, 4, 5, 5]) as row_key, unnest([1, 3, 1, 4, 1, 3, 1, 3]) as reading_key

  - name: the_value_rule_drops_every_repeated_value
    description: The same five rows. Only row 3's new value and the later sample are kept beside row 1.
    model: cleaned.first_results
    overrides: {vars: {duplicate_rule: value}}
    given: [*none_rejected, *five_rows, *readings, *results]
    expect:
      format: sql
      rows: select unnest([1, 1, 3, 5, 5]) as row_key, unnest([1, 3, 4, 1, 3]) as reading_key

  - name: a_restated_result_must_agree_with_the_one_kept
    description: In sample 1 the two agree to the digits written. In sample 3 they don't, and in sample 5 they are outside the tolerance.
    model: cleaned.restated_results
    overrides: {vars: {restatement_tolerance: 0.25}}
    given:
      - input: cleaned.headings
        rows: [{heading_key: 1, parameter_id: 1, factor: 1}, {heading_key: 2, parameter_id: 1, factor: 0.2259}]
      - input: cleaned.readings
        rows:
          - {reading_key: 1, heading_key: 1, parameter_id: 1, value: 1, value_text: "1"}
          - {reading_key: 2, heading_key: 2, parameter_id: 1, value: 1.1973, value_text: "5.3"}
          - {reading_key: 3, heading_key: 1, parameter_id: 1, value: 1, value_text: "1.00"}
          - {reading_key: 4, heading_key: 2, parameter_id: 1, value: 1.3554, value_text: "6"}
      - input: cleaned.first_results
        format: sql
        rows: select unnest([1, 2, 3, 4, 5, 6]) as row_key, unnest([2, 1, 2, 3, 4, 1]) as reading_key
      - input: cleaned.sample_keys
        format: sql
        rows: select unnest([1, 2, 3, 4, 5, 6]) as row_key, unnest([1, 1, 3, 3, 5, 5]) as sample_key
    expect:
      rows: [{row_key: 1, kept_row_key: 2}]
