unit_tests:
  - name: a_decision_covers_its_dates_and_no_more
    description: The correction includes both its end dates. On the last, a rejection of one value comes before it.
    model: cleaned.reviewed_results
    given:
      - input: cleaned.decisions
        format: csv
        rows: |
          decision_id,decision,location_id,parameter_id,from_date,to_date,value,factor
          1,reject,,1,2024-02-29,,9,
          2,correct,1,1,2024-02-01,2024-02-29,,0.001
      - input: cleaned.samples
        format: csv
        rows: |
          row_key,location_id,sample_date
          1,1,2024-01-31
          2,1,2024-02-01
          3,1,2024-02-29
          4,1,2024-03-01
          5,2,2024-02-15
      - input: cleaned.readings
        rows:
          - {reading_key: 1, parameter_id: 1, value: 70, reason: out_of_range}
          - {reading_key: 2, parameter_id: 1, value: 9}
          - {reading_key: 3, parameter_id: 2, value: 9}
      - input: cleaned.results
        format: sql
        rows: select unnest([1, 2, 3, 3, 4, 5]) as row_key, unnest([2, 1, 2, 3, 1, 2]) as reading_key
    expect:
      rows:
        - {row_key: 2, decision: correct, value: 0.07, is_applied: true}
        - {row_key: 3, decision: reject, value: 9, is_applied: true}
        - {row_key: 3, decision: correct, value: 0.009, is_applied: false}
