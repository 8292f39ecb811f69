unit_tests:
  - name: a_replicate_is_paired_with_the_named_or_nearest_sample
    description: The mill has two replicates and no sample. The last duplicate states no speciation.
    model: cleaned.paired_results
    given:
      - &no_rejections {input: cleaned.rejections, rows: []}
      - &no_duplicates {input: cleaned.duplicates, rows: []}
      - &no_loggers {input: cleaned.logger_readings, rows: []}
      - &substances
        input: cleaned.same_substances
        format: csv
        rows: |
          parameter_code,other_code,is_same_unit
          zinc,zinc,true
          ammonia,ammonia,true
          ammonia_unspecified,ammonia,true
      - input: cleaned.all_results
        format: csv
        rows: |
          result_id,read_order,location,sample_date,sampled_at,sample_kind,sample_id,parent_sample_id,parameter_code,value
          1,1,WEIR,2024-05-14,2024-05-14 09:00,sample,A,,zinc,5
          2,2,WEIR,2024-05-14,2024-05-14 15:00,sample,B,,zinc,6
          3,3,WEIR,2024-05-14,2024-05-14 15:05,field_replicate,C,,zinc,7
          4,4,QC1,2024-05-15,2024-05-15 00:00,spike,D,a,zinc,25
          5,5,MILL,2024-05-14,2024-05-14 10:00,field_replicate,E,,zinc,3
          6,6,MILL,2024-05-14,2024-05-14 10:00,field_replicate,F,,zinc,4
          7,7,MILL,2024-05-14,2024-05-14 10:00,sample,G,,ammonia,1
          8,8,MILL,2024-05-14,2024-05-14 10:00,lab_duplicate,H,,ammonia_unspecified,1
    expect:
      rows:
        - {result_id: 3, sample_result_id: 2}
        - {result_id: 4, sample_result_id: 1}
        - {result_id: 6, sample_result_id: 5}
        - {result_id: 8, sample_result_id: 7}

  - name: a_blank_may_not_be_above_the_reporting_limit
    model: cleaned.blank_checks
    given:
      - input: cleaned.control_results
        format: csv
        rows: |
          result_id,sample_date,sample_kind,parameter_code,censor,value,reporting_limit
          1,2024-01-10,field_blank,ammonia,<,0.02,0.02
          2,2024-02-10,field_blank,ammonia,,0.02,0.02
          3,2024-03-10,lab_blank,ammonia,,0.03,0.02
          4,2024-04-10,field_blank,sparkle,,3,
    expect:
      rows:
        - {result_id: 1, has_passed: true}
        - {result_id: 2, has_passed: true}
        - {result_id: 3, has_passed: false}
        - {result_id: 4, has_passed: null}

  - name: replicates_are_judged_by_their_relative_difference
    description: >
      In order: close; far; far, but near the limit; a lab's, held to a tighter objective; under the other's limit;
      far above it; pH, written beside its sample; and a replicate of nothing.
    model: cleaned.replicate_checks
    overrides: {vars: {near_limit_multiple: 5}}
    given:
      - input: cleaned.control_results
        format: csv
        rows: |
          result_id,sample_kind,censor,value,sample_value,reference_value,reporting_limit,max_field_rpd,max_lab_rpd,max_difference
          1,field_replicate,,0.9,0.7,,0.02,30,20,
          2,field_replicate,,0.3,0.1,,0.02,30,20,
          3,field_replicate,,0.05,0.03,,0.02,30,20,
          4,lab_duplicate,,0.9,0.7,,0.02,30,20,
          5,field_replicate,<,0.5,0.1,,0.02,30,20,
          6,field_replicate,<,0.02,0.18,,0.02,30,20,
          7,sample,,7.6,,8.4,,,,0.5
          8,field_replicate,,0.9,,,0.02,30,20,
    expect:
      format: csv
      rows: |
        result_id,value,has_passed
        1,25,true
        2,100,false
        3,50,true
        4,25,false
        5,0,true
        6,160,false
        7,10,false
        8,,

  - name: a_recovery_is_what_was_found_of_what_was_added
    description: The fourth spike is lost in its sample, and the last standard has no true value.
    model: cleaned.recovery_checks
    overrides: {vars: {max_sample_to_spike: 4}}
    given:
      - input: cleaned.control_results
        format: csv
        rows: |
          result_id,sample_kind,value,sample_value,reference_value,reported_recovery,min_recovery,max_recovery
          1,spike,1.6,0.4,1,,80,120
          2,spike,1.0,0.4,1,,80,120
          3,spike,,,,125,80,120
          4,spike,9,9,1,,80,120
          5,standard,975,,1000,,90,110
          6,standard,975,,,,90,110
    expect:
      format: csv
      rows: |
        result_id,value,has_passed
        1,120,true
        2,60,false
        3,125,false
        4,,
        5,97.5,true
        6,,

  - name: a_failed_blank_doubts_that_days_low_results
    description: >
      Not a high one, a non-detect, or another parameter. The lab blank, and the field blank that came with its own
      samples, don't speak for other files. A result is named under its worst blank, which may state no speciation.
    model: cleaned.contaminated_results
    overrides: {vars: {blank_multiple: 10}}
    given:
      - *no_loggers
      - *substances
      - input: cleaned.control_results
        format: csv
        rows: |
          result_id,source_file,sample_date,sample_kind,parameter_code,value,reporting_limit
          11,blanks.csv,2024-05-14,field_blank,ammonia,0.05,0.02
          12,blanks.csv,2024-05-15,lab_blank,ammonia,0.05,0.02
          13,ours.csv,2024-05-16,field_blank,ammonia,0.05,0.02
          14,ours.csv,2024-05-16,field_blank,ammonia_unspecified,0.08,0.02
      - input: cleaned.accepted_results
        format: csv
        rows: |
          result_id,source_file,location,sample_date,sample_kind,parameter_code,censor,value
          1,may.csv,WEIR,2024-05-14,sample,ammonia,,0.49
          2,may.csv,MILL,2024-05-14,sample,ammonia,,0.5
          3,may.csv,FORD,2024-05-14,sample,ammonia,<,0.02
          4,may.csv,WEIR,2024-05-14,sample,nitrite,,0.03
          5,may.csv,WEIR,2024-05-15,sample,ammonia,,0.03
          6,may.csv,WEIR,2024-05-16,sample,ammonia,,0.03
          7,ours.csv,TARN,2024-05-16,sample,ammonia,,0.03
    expect:
      rows: [{result_id: 1, check_id: 11}, {result_id: 7, check_id: 14}]

  - name: a_failed_pair_is_doubted_until_one_is_rejected
    model: cleaned.disagreeing_replicates
    given:
      - input: cleaned.control_results
        format: csv
        rows: |
          result_id,sample_kind,value,sample_result_id,sample_value,max_field_rpd,is_either_rejected
          2,field_replicate,0.4,1,0.2,30,false
          4,field_replicate,0.4,3,0.2,30,true
      - &results
        input: cleaned.accepted_results
        format: csv
        rows: |
          result_id,source_file,location,sample_date,parameter_code,censor,value
          1,may.csv,WEIR,2024-05-14,ammonia,,0.2
          2,may.csv,WEIR,2024-05-14,ammonia,,0.4
          3,may.csv,MILL,2024-05-15,ammonia,,0.2
          5,may.csv,FORD,2024-05-15,ammonia,<,0.02
    expect:
      rows: [{result_id: 1, check_id: 2}, {result_id: 2, check_id: 2}]

  - name: a_failed_spike_doubts_its_sample_and_a_standard_its_day
    description: The standard reads high, which casts no doubt on a non-detect.
    model: cleaned.poorly_recovered_results
    given:
      - *results
      - *substances
      - input: cleaned.control_results
        format: csv
        rows: |
          result_id,source_file,sample_date,parameter_code,sample_kind,sample_result_id,reported_recovery,min_recovery,max_recovery
          11,may.csv,2024-05-14,ammonia,spike,1,50,80,120
          12,may.csv,2024-05-15,ammonia,standard,,150,80,120
    expect:
      rows: [{result_id: 1, check_id: 11}, {result_id: 3, check_id: 12}]

  - name: a_part_may_not_be_clearly_above_its_whole
    description: >-
      January's copper and February's phosphate are. March's are close, and April's part is only a limit.
      May's is above one of its two wholes, and June's above both.
    model: cleaned.parts_above_wholes
    overrides: {vars: {part_tolerance: 0.3}}
    given:
      - &no_shifts {input: cleaned.suspected_unit_shifts, rows: []}
      - {input: seeds.parts_and_wholes, rows: [{part: orthophosphate, whole: total_phosphorus, margin: 0.01}]}
      - input: staging.measured_forms
        rows: [{parameter_code: copper}, {parameter_code: copper_dissolved},
               {parameter_code: orthophosphate}, {parameter_code: total_phosphorus}]
      - input: cleaned.accepted_results
        format: csv
        rows: |
          result_id,location,sampled_at,parameter_code,censor,value,rounding
          1,WEIR,2024-01-15,copper,<,2,0.5
          2,WEIR,2024-01-15,copper_dissolved,,20,0.5
          3,WEIR,2024-02-15,total_phosphorus,,0.02,0.005
          4,WEIR,2024-02-15,orthophosphate,,0.06,0.005
          5,WEIR,2024-03-15,copper,,20,0.5
          6,WEIR,2024-03-15,copper_dissolved,,24,0.5
          7,WEIR,2024-03-15,total_phosphorus,,0.004,0.0005
          8,WEIR,2024-03-15,orthophosphate,,0.009,0.0005
          9,WEIR,2024-04-15,copper,,2,0.5
          10,WEIR,2024-04-15,copper_dissolved,<,20,0.5
          11,WEIR,2024-05-15,copper,,2,0.5
          12,WEIR,2024-05-15,copper,,19,0.5
          13,WEIR,2024-05-15,copper_dissolved,,20,0.5
          14,WEIR,2024-06-15,copper,,2,0.5
          15,WEIR,2024-06-15,copper,,3,0.5
          16,WEIR,2024-06-15,copper_dissolved,,20,0.5
    expect:
      rows: [{result_id: 1}, {result_id: 2}, {result_id: 3}, {result_id: 4}, {result_id: 14}, {result_id: 15}, {result_id: 16}]

  - name: cations_must_balance_anions
    description: The weir's don't. The mill's do, the tarn's are too few to tell, and the ford lacks an ion.
    model: cleaned.unbalanced_ions
    overrides: {vars: {max_ion_imbalance_percent: 15, min_ion_imbalance_meq: 0.3}}
    given:
      - *no_shifts
      - {input: staging.measured_forms, rows: [{parameter_code: sodium}, {parameter_code: chloride}]}
      - input: seeds.major_ions
        rows:
          - {parameter_code: sodium, ion: sodium, charge: "+", equivalent_weight: 23, is_required: true}
          - {parameter_code: chloride, ion: chloride, charge: "-", equivalent_weight: 35.5, is_required: true}
      - input: cleaned.accepted_results
        format: csv
        rows: |
          result_id,location,sampled_at,parameter_code,value
          1,WEIR,2024-01-15,sodium,46
          2,WEIR,2024-01-15,chloride,35.5
          3,MILL,2024-01-15,sodium,46
          4,MILL,2024-01-15,chloride,68
          5,TARN,2024-01-15,sodium,4.6
          6,TARN,2024-01-15,chloride,3.55
          7,FORD,2024-01-15,sodium,46
    expect:
      rows:
        - {result_id: 1, explanation: "Ion balance: 2.00 meq/L of cations and 1.00 of anions"}
        - {result_id: 2, explanation: "Ion balance: 2.00 meq/L of cations and 1.00 of anions"}

  - name: an_impossible_value_doubts_the_far_values_of_its_row
    description: Rows 3 and 4 each have an impossible pH. Row 5 has a low conductivity and nothing impossible.
    model: cleaned.suspected_swaps
    overrides: {vars: {swap_factor: 10, min_values_for_swap: 5}}
    given:
      - *no_rejections
      - *no_loggers
      - {input: cleaned.out_of_range, rows: [{result_id: 6}, {result_id: 7}]}
      - input: cleaned.all_results
        format: csv
        rows: |
          result_id,row_id,source_file,location,sample_date,parameter_code,value
          1,1,a.csv,WEIR,2024-01-15,conductivity,390
          2,2,a.csv,WEIR,2024-02-15,conductivity,420
          3,3,a.csv,WEIR,2024-03-15,conductivity,7.1
          4,4,a.csv,WEIR,2024-04-15,conductivity,400
          5,5,a.csv,WEIR,2024-05-15,conductivity,9
          6,3,a.csv,WEIR,2024-03-15,ph,410
          7,4,a.csv,WEIR,2024-04-15,ph,410
    expect:
      rows: [{result_id: 3}]

  - name: a_short_series_shows_a_unit_shift_by_its_unit_or_its_company
    description: >
      The weir's limit is written in mg/L. The mill's sample has two shifted values, and so has March's batch of iron.
      The ford's high zinc is alone.
    model: cleaned.suspected_unit_shifts
    overrides:
      vars:
        min_values_for_unit_shift: 8
        min_shifted_together: 2
        unit_shift_factor: 1000
        unit_shift_tolerance: 5.0
        unit_shift_fit: 0.75
        unit_shift_tail: 10
    given:
      - input: cleaned.wide_ranging_results
        format: csv
        rows: |
          result_id,location,sample_date,sampled_at,parameter_code,censor,value,reported_value
          1,WEIR,2024-01-15,2024-01-15,lead,<,10,10
          2,WEIR,2024-02-15,2024-02-15,lead,<,10000,10
          3,MILL,2024-01-15,2024-01-15,zinc,,4,4
          4,MILL,2024-01-15,2024-01-15,copper,,2,2
          5,MILL,2024-02-15,2024-02-15,zinc,,5000,5000
          6,MILL,2024-02-15,2024-02-15,copper,,1800,1800
          7,WEIR,2024-01-15,2024-01-15,iron,,50,50
          8,FORD,2024-01-15,2024-01-15,iron,,80,80
          9,WEIR,2024-03-15,2024-03-15,iron,,60000,60000
          10,FORD,2024-03-15,2024-03-15,iron,,90000,90000
          11,FORD,2024-01-15,2024-01-15,zinc,,4,4
          12,FORD,2024-04-15,2024-04-15,zinc,,5000,5000
    expect:
      rows: [{result_id: 2}, {result_id: 5}, {result_id: 6}, {result_id: 9}, {result_id: 10}]
