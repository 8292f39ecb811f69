unit_tests:
  - name: the_queue_holds_each_undecided_item_once
    description: A unit shift that is also an outlier, an outlier, two fills, a reviewed outlier, an ordinary value and three gaps.
    model: reports.review_queue
    overrides:
      vars: {unit_shift_factor: 1000}
    given:
      - input: trusted.locations
        rows: [{location_id: 1, location: A}]
      - input: trusted.parameters
        rows: [{parameter_id: 1, parameter_code: ammonia}]
      - input: trusted.measurements
        format: csv
        rows: |
          result_id,location_id,parameter_id,sample_date,value,doubt,is_suspected_fill,review_decision
          1,1,1,2020-01-01,18,suspected_unit_shift,false,
          2,1,1,2020-02-01,0.5,,false,
          3,1,1,2020-03-01,0.03,suspected_fill,true,
          4,1,1,2020-04-01,0.03,suspected_fill,true,
          5,1,1,2020-05-01,0.6,,false,accept
          6,1,1,2020-06-01,0.02,,false,
      - input: trusted.findings
        format: csv
        rows: |
          result_id,verdict,code,explanation
          1,doubt,suspected_unit_shift,Suspected unit shift: 900 times the usual level of 0.02
          1,flag,outlier,Outlier: the fences are 0.005 and 0.08
          2,flag,outlier,Outlier: the fences are 0.005 and 0.08
          3,doubt,suspected_fill,
          4,doubt,suspected_fill,
          5,flag,outlier,Outlier: the fences are 0.005 and 0.08
      - input: reports.gap_candidates
        format: csv
        rows: |
          location_id,parameter_id,from_date,month_date,proposed_value,value_before,value_after,has_outlier_end
          1,1,2021-01-01,2021-01-01,2,1,4,false
          1,1,2021-01-01,2021-02-01,3,1,4,false
          1,1,2021-05-01,2021-05-01,,1,4,false
          1,1,2021-08-01,2021-08-01,2,1,3,false
      - input: reports.gap_estimates
        rows: [{location_id: 1, parameter_id: 1, month_date: 2021-08-01}]
    expect:
      format: csv
      rows: |
        decision,location,parameter_code,from_date,to_date,value,factor,reason
        correct,A,ammonia,2020-01-01,2020-01-01,18,0.001,Suspected unit shift: 900 times the usual level of 0.02
        accept,A,ammonia,2020-02-01,2020-02-01,0.5,,Outlier: the fences are 0.005 and 0.08
        reject,A,ammonia,2020-03-01,2020-04-01,0.03,,Suspected fill: this value stands in 2 of the results here
        fill_gap,A,ammonia,2021-01-01,2021-02-01,,,Small gap between 1 and 4
