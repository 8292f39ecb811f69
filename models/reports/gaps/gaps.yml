version: 2

models:
  - name: gap_candidates
    description: Each missing month of a small gap, with the value that approving the gap would give it.
    config: {diff: false}
    columns:
      - &from {name: from_date, description: The first day of the gap's first month.}
      - &to {name: to_date, description: The first day of the gap's last month.}
      - {name: value_before, description: The median of the month before the gap.}
      - {name: value_after, description: The median of the month after it.}
      - {name: proposed_value, description: "On the straight line between those two, or NULL."}
      - {name: unfillable_because, description: Why no value is proposed.}
      - name: has_outlier_end
        description: Whether a month at either end holds an unreviewed outlier. fill_small_gaps passes over such a gap.

  - name: gap_approvals
    description: The small gaps that a fill_gap decision or fill_small_gaps approves.
    config: {diff: false}
    columns:
      - *from
      - *to
      - {name: approved_from, description: The first month that the decision covers.}
      - {name: approved_to, description: The last day that it covers.}

  - name: gap_estimates
    description: The estimates for approved gaps. Empty by default.
    config:
      diff_key: [location, parameter_code, month_date]
      diff_ignore: [decision_id]
    data_tests:
      - unique: {columns: [location_id, parameter_id, month_date]}
    columns:
      - name: value
        description: The estimate, in the parameter's unit.
        data_tests: [not_null]
      - name: decision_id
        description: The row of trusted.decisions that approved it, or NULL if fill_small_gaps did.

  - name: monthly_series
    description: One value for each location, parameter and month, with approved estimates marked.
    config: {diff: false}
    columns:
      - {name: value, description: "The median of the month's usable results, or an estimate."}
      - {name: results, description: "How many values it is the median of; 0 for an estimate."}
      - {name: is_estimated, description: Whether the value was interpolated and not measured.}
