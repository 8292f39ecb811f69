version: 2

models:
  - name: quality_checklist
    config: {diff: false}
    description: Each kind of fault, counted in the files as they arrived. It rereads every raw result, so it is slow on large inputs.
    columns:
      - {name: position, description: The check's place in the list.}
      - {name: check_name, description: The kind of fault.}
      - {name: description, description: What is counted.}
      - {name: found, description: How many there are.}
      - name: checked
        description: How many rows, results or intervals the check looked at.

  - name: results_as_read
    config: {diff: false}
    columns:
      - {name: value, description: "The value in the parameter's unit, if it could be read, before any correction."}
      - {name: outcome, description: "accepted, duplicate, rejected or set aside."}
      - {name: reason, description: Why it was rejected or set aside.}

  - name: validation_rules
    config: {diff_key: [rule, parameter_code]}
    description: Each rule that can reject a result, with its counts.
    columns:
      - name: rule
        description: The reason in trusted.rejected_rows.
      - name: parameter_code
        description: Set for the range rules only.
      - {name: description, description: What breaks the rule.}
      - {name: failed, description: How many results were refused under it.}
      - {name: is_set_aside, description: True where nothing is wrong with the file.}
      - name: checked
        description: All results read or, for a range rule, the parameter's numeric ones.

  - name: missing_value_decisions
    description: Each way in which a parameter's values are missing, and what was done about it.
    config: {diff_key: [parameter_code, situation, action]}
    columns:
      - {name: situation, description: How the values are missing.}
      - {name: action, description: What was done about it.}
      - {name: count, description: How many there are.}
      - name: counted
        description: Whether the count is of results or of gaps.

  - name: before_after
    description: Each known parameter's counts, range and mean, as read and as accepted. A < or > counts at its limit.
    config: {diff_key: [parameter_code], diff_ignore: [parameter_id]}
    columns:
      - {name: raw_results, description: The results that were read.}
      - {name: raw_numbers, description: Those of them that have a number.}
      - {name: rejected, description: The results that were refused as faulty.}
      - {name: set_aside, description: "The results that were set aside, such as those of blanks and spikes."}
      - {name: accepted, description: "The results that were kept, doubted ones among them."}
      - {name: non_detects, description: The accepted results that are below a limit.}
      - {name: outliers, description: The accepted results that are outside their fences.}
      - {name: suspected_fills, description: The accepted results that seem to stand for a blank.}
      - {name: min_before, description: The lowest value or limit that was read.}
      - {name: max_before, description: The highest value or limit that was read.}
      - {name: mean_before, description: "The mean as read, with non-detects at their limits. NULL if one has none."}
      - {name: mean_before_low, description: "The mean as read, with non-detects at zero."}
      - {name: min_after, description: The lowest value or limit that was accepted.}
      - {name: max_after, description: The highest value or limit that was accepted.}
      - {name: mean_after, description: "The mean as accepted, with non-detects at their limits. NULL if one has none."}
      - {name: mean_after_low, description: "The mean as accepted, with non-detects at zero."}
      - name: parameter_code
        data_tests: [unique]
      - name: duplicates
        description: The results that were dropped as copies.
        data_tests:
          - accepted_range: {min_value: 0}
      - name: suspected_fill_share
        description: Suspected fills as a share of accepted results, from 0 to 1.

  - name: coverage
    description: Each location and parameter's dates, results by kind, and gaps.
    config: {diff_key: [location, parameter_code], diff_ignore: [location_id, parameter_id]}
    data_tests:
      - expression_is_true: {expression: "months_with_results between 0 and least(months_spanned, results)"}
      - expression_is_true: {expression: "results = usable_results + blank_results + left_out_doubted"}
    columns:
      - &blank {name: blank_results, description: The results that have neither a value nor a censor.}
      - {name: censored_results, description: The results that are a < or a >.}
      - {name: outliers, description: The results that are outside their fences.}
      - &fills {name: suspected_fills, description: The results that seem to stand for a blank.}
      - {name: suspected_unit_shifts, description: The results that seem to be in the wrong unit.}
      - &usable {name: usable_results, description: "The results with a value or a censor that reports may use."}
      - {name: left_out_doubted, description: The doubted results that await review.}
      - {name: left_out_suspected_fills, description: Those of them that are suspected fills.}
      - {name: left_out_unit_shifts, description: Those of them that are suspected unit shifts.}
      - {name: logged_results, description: The results that are a logger's readings.}
      - {name: missing_readings, description: "The readings that its loggers missed, at their own intervals."}
      - &spanned {name: months_spanned, description: The calendar months from a series' first result to its last.}
      - &months {name: months_with_results, description: Those of them that have a result.}
      - &small {name: small_gaps, description: The gaps of up to small_gap_months.}
      - &large {name: large_gaps, description: The longer gaps.}
      - name: completeness
        description: The share of its months that have a result or, for a logger, of its readings, from 0 to 1.

  - name: completeness
    description: How full each location's record is, over all its parameters.
    config: {diff_key: [location], diff_ignore: [location_id]}
    columns:
      - {name: parameters, description: How many parameters have a value there.}
      - *blank
      - *usable
      - *fills
      - *spanned
      - *months
      - *small
      - *large
      - {name: completeness, description: "The mean of its series' completeness, weighted by the months they span."}
      - name: usable_share
        description: The share of its results that are neither blank nor left out as doubted, from 0 to 1.
