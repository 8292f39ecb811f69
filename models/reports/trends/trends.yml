version: 2

models:
  - name: monthly_medians
    description: The median of each month's usable results, for each location and parameter.
    columns:
      - name: month_date
        description: The first day of the month.
      - name: value
        description: The median, or NULL for a non-detect with no stated limit.
      - name: censor
        description: < or > if the median is not clear of a limit reported in that month.
      - name: results
        description: How many results the median is of.

  - name: trend_records
    description: The length and censoring of each series of monthly medians.
    columns:
      - name: untested_because
        description: Why the series gets no trend test, or NULL if it gets one.

  - name: trend_statistics
    description: Kendall's test and Sen's slope for each series that can be tested.

  - name: trends
    description: The seasonal Kendall test and Sen's slope of each location and parameter, on monthly medians.
    data_tests:
      - unique: {columns: [location_id, parameter_id]}
      - expression_is_true: {expression: "coalesce(s * slope_per_year >= 0, true)"}
    columns:
      - name: trend
        description: The direction if the test is significant, "no trend" if it is not, or why there was no test.
        data_tests:
          - accepted_values: {values: [increasing, decreasing, no trend, not enough data, too many non-detects]}
      - name: slope_per_year
        description: Sen's slope, in the parameter's unit a year.
      - name: s
        description: Kendall's S, the pairs that rise less those that fall.
      - name: variance
        description: The variance of S, corrected for ties.
      - name: z
        description: S in standard deviations, with a continuity correction.
      - name: p_value
        description: Two-sided, and not corrected for serial correlation.
        data_tests:
          - accepted_range: {min_value: 0, max_value: 1}
      - name: years
        description: The calendar years with a usable result.
      - name: months
        description: The months with a usable result.
      - name: censored_months
        description: The months that are censored, or beyond a limit that another month was censored at.
      - name: median_value
        description: The median of the monthly values. The trend line passes through it at median_date.
