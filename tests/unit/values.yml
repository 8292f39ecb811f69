unit_tests:
  - name: a_value_on_its_limit_is_in_range
    description: The range applies after conversion, and to a non-detect's limit. A blank is kept.
    model: cleaned.readings
    given:
      - input: seeds.known_parameters
        rows: [{parameter_id: 1, min_value: 0, max_value: 20}]
      - input: cleaned.qualifier_meanings
        rows: [{qualifier_key: "<", meaning: less_than}]
      - input: staging.files
        rows: [{file_id: 1, source: results}]
      - input: cleaned.decimal_marks
        rows: [{file_id: 1, decimal_mark: .}]
      - input: cleaned.headings
        rows:
          - {heading_key: 1, file_id: 1, parameter_id: 1, factor: 1, offset_before: 0}
          - {heading_key: 2, file_id: 1, parameter_id: 1, factor: 0.001, offset_before: 0}
      - input: cleaned.written_values
        format: sql
        rows: |
          select 1 as heading_key, unnest(['-0.001', '0', '20', '20.001', '<25', '', 'inf']) as value_text
          union all
          select 2, unnest(['20000', '20001'])
    expect:
      rows:
        - {value_text: "-0.001", value: -0.001, reason: out_of_range}
        - {value_text: "0", value: 0}
        - {value_text: "20", value: 20}
        - {value_text: "20.001", value: 20.001, reason: out_of_range}
        - {value_text: "<25", value: 25, reason: out_of_range}
        - {value_text: ""}
        - {value_text: inf, reason: invalid_number}
        - {value_text: "20000", value: 20}
        - {value_text: "20001", value: 20.001, reason: out_of_range}

  - name: a_non_detect_keeps_its_limit
    description: The limit is converted with its own unit, and is never replaced by a zero or a half.
    model: cleaned.readings
    given:
      - input: seeds.known_parameters
        rows: [{parameter_id: 1, min_value: 0, max_value: 20}]
      - input: cleaned.qualifier_meanings
        rows: [{qualifier_key: "<", meaning: less_than}, {qualifier_key: nd, meaning: not_detected}]
      - input: staging.files
        rows: [{file_id: 1, source: results}]
      - input: cleaned.decimal_marks
        rows: [{file_id: 1, decimal_mark: .}]
      - input: staging.written_headings
        rows: [{limit_text: "20"}]
      - input: cleaned.headings
        rows:
          - {heading_key: 1, file_id: 1, parameter_id: 1, factor: 1}
          - {heading_key: 2, file_id: 1, parameter_id: 1, factor: 1, qualifier_text: ND, limit_text: "20", limit_factor: 0.001}
          - {heading_key: 3, file_id: 1, parameter_id: 1, factor: 1, limit_text: "20", limit_factor: 0.001}
      - input: cleaned.written_values
        rows:
          - {heading_key: 1, value_text: "< 0,01"}
          - {heading_key: 1, value_text: ND}
          - {heading_key: 2, value_text: "0"}
          - {heading_key: 2, value_text: "0.01"}
          - {heading_key: 3, value_text: "0.01"}
          - {heading_key: 3, value_text: ""}
    expect:
      rows:
        - {heading_key: 1, censor: "<", value: 0.01}
        - {heading_key: 1, censor: "<"}
        - {heading_key: 2, censor: "<", value: 0.02}
        - {heading_key: 2, censor: "<", value: 0.02}
        - {heading_key: 3, value: 0.01}
        - {heading_key: 3}
