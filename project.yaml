name: water_quality
database: water_quality.duckdb

# Give a source a `path` (a file or a glob) to read your own files. Until one has a path, the synthetic demo is read.
# Optional for each: encoding, delimiter, decimal, date_order, sheet, location. docs/reference/inputs.md describes the shapes.
sources:
  monitoring: # wide sheets: a row for each sample, a column for each parameter
    # path: data/*.csv
    demo: seeds/demo/monitoring.csv
  results: {} # plain long files: a row for each result
  wqp: {} # the US Water Quality Portal, legacy or WQX 3.0
  england_ea: {} # the Environment Agency's Water Quality Archive
  canada_eccc: # Canada's national long-term monitoring
    encoding: windows-1252

# docs/reference/methods.md explains each rule. Override one for a build with --var NAME=VALUE.
vars:
  # Rejections and duplicates
  max_rejected_share: 0.2
  earliest_year: 1850
  duplicate_rule: sample
  restatement_tolerance: 0.25

  # Outliers
  outlier_rule: location
  iqr_multiplier: 1.5
  min_values_for_fences: 12

  # Suspected fills
  exclude_suspected_fills: true
  min_fill_results: 200
  min_fill_count: 30
  min_fill_days: 30
  min_fill_ratio: 2.0
  min_off_centre_fill_ratio: 5.0

  # Suspected unit shifts
  min_values_for_unit_shift: 8
  unit_shift_tolerance: 5.0

  # Gaps
  small_gap_months: 2
  fill_small_gaps: false

  # Scores
  min_score_parameters: 4
  min_score_results: 4
  max_excursion: 999

  # Trends
  seasonal_trends: true
  min_trend_years: 3
  min_trend_months: 20
  max_trend_censored_share: 0.5
  trend_significance: 0.05

var_choices:
  duplicate_rule: [sample, value]
  outlier_rule: [location, pooled]

seeds:
  schema: seeds

summary:
  - {title: Results, model: cleaned.result_summary}
  - {title: Headings to check, model: cleaned.heading_summary}
