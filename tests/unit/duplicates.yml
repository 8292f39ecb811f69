unit_tests:
  - name: the_sample_rule_drops_only_repeated_rows
    description: >
      Row 2 repeats row 1. Row 3 shares only its pH with them, row 4 has a sample id of its own,
      and row 5 was taken later that day.
    model: cleaned.repeated_results
    overrides: {vars: {duplicate_rule: sample}}
    given:
      - &nothing_rejected {input: cleaned.rejections, rows: []}
      - &nothing_reviewed {input: cleaned.reviewed_results, rows: []}
      - &five_rows
        input: staging.results
        format: csv
        rows: |
          result_id,read_order,row_id,shape,location,sampled_at,sample_id,parameter_code,value
          11,11,1,wide,WEIR,2024-01-01 00:00:00,,ph,7
          12,12,1,wide,WEIR,2024-01-01 00:00:00,,temperature,10
          21,21,2,wide,WEIR,2024-01-01 00:00:00,,ph,7
          22,22,2,wide,WEIR,2024-01-01 00:00:00,,temperature,10
          31,31,3,wide,WEIR,2024-01-01 00:00:00,,ph,7
          32,32,3,wide,WEIR,2024-01-01 00:00:00,,temperature,11
          41,41,4,wide,WEIR,2024-01-01 00:00:00,B,ph,7
          51,51,5,wide,WEIR,2024-01-01 09:15:00,,ph,7
    expect:
      rows: [{result_id: 21, kept_result_id: 11}, {result_id: 22, kept_result_id: 12}]

  - name: the_value_rule_drops_every_repeated_value
    description: The same five rows. Only row 3's temperature and the later sample are kept beside row 1.
    model: cleaned.repeated_results
    overrides: {vars: {duplicate_rule: value}}
    given: [*nothing_rejected, *nothing_reviewed, *five_rows]
    expect:
      rows: [{result_id: 21}, {result_id: 22}, {result_id: 31}, {result_id: 41}]

  - name: results_with_different_ids_are_never_copies
    description: The third repeats the first, and its file is read before the first's.
    model: cleaned.repeated_results
    given:
      - *nothing_rejected
      - *nothing_reviewed
      - input: staging.results
        format: csv
        rows: |
          result_id,read_order,location,sampled_at,reported_id,parameter_code,value
          1,2,WEIR,2024-01-01 00:00:00,R1,temperature,10
          2,3,WEIR,2024-01-01 00:00:00,R2,temperature,10
          3,1,WEIR,2024-01-01 00:00:00,R1,temperature,10
    expect:
      rows: [{result_id: 1, kept_result_id: 3}]

  - name: a_restated_result_must_agree_with_the_one_kept
    description: At the weir the two agree to the digits written. At the mill they don't, and at the ford they are too far apart.
    model: cleaned.restated_results
    overrides: {vars: {restatement_tolerance: 0.25, restatement_slack: 0.02}}
    given:
      - {input: cleaned.repeated_results, rows: []}
      - input: cleaned.valid_results
        format: csv
        rows: |
          result_id,shape,location,parameter_code,raw_value,value,rounding,is_converted
          1,long,WEIR,nitrate,1,1,0.5,false
          2,long,WEIR,nitrate,5.3,1.1973,0.011,true
          3,long,MILL,nitrate,1.00,1,0.005,false
          4,long,MILL,nitrate,5.3,1.1973,0.011,true
          5,long,FORD,nitrate,1,1,0.5,false
          6,long,FORD,nitrate,6,1.3554,0.11,true
    expect:
      rows: [{result_id: 2, kept_result_id: 1}]
