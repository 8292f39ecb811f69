unit_tests:
  - name: a_gap_is_a_run_of_months_with_no_result
    description: Two missing months are a small gap and three a large one. A non-detect closes a gap; a blank or a bare year does not.
    model: trusted.gaps
    overrides: {vars: {small_gap_months: 2}}
    given:
      - input: trusted.measurements
        format: csv
        rows: |
          location_id,parameter_id,sample_date,date_precision,value,censor
          1,1,2023-10-01,day,1,
          1,1,2023-11-30,day,1,
          1,1,2023-11-02,day,1,
          1,1,2024-01-01,year,1,
          1,1,2024-02-01,month,,<
          1,1,2024-04-10,day,,
          1,1,2024-06-01,day,1,
          1,2,2024-03-01,day,1,
          2,1,2024-04-01,day,1,
    expect:
      format: csv
      rows: |
        location_id,parameter_id,from_date,to_date,missing_months,is_small,usual_interval_months
        1,1,2023-12-01,2024-01-01,2,true,3
        1,1,2024-03-01,2024-05-01,3,false,3
