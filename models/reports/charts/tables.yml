charts:
  - name: rejected_rows
    description: Results that were refused, each with its reason and the text that its file held.
    model: trusted.rejected_rows
    page: rejected
    filters: {location: location, parameter: parameter_code, from: sample_date, to: sample_date}
    order_by: is_set_aside, source_file, source_sheet, source_row
    counts: rejected results
    empty: No result was rejected.
    table:
      - {column: location}
      - {column: sample_date, label: Date}
      - {column: raw_value, label: Raw text}
      - {column: reason}
      - {column: explanation}
      - {column: source_row, label: Row}
      - {column: source_column, label: Column}
      - {column: source_file, label: File}
      - {column: source_sheet, label: Sheet}

  - name: validation_rules
    description: Each reason for rejecting a result. A result fails at most one rule.
    model: reports.validation_rules
    page: rejected
    order_by: failed desc
    limit: 10
    counts: rules, most failures first
    table: [{column: rule}, {column: parameter_code, label: Parameter}, {column: checked}, {column: failed}, {column: description}]

  - name: review_queue
    description: >-
      What awaits a decision, each with a suggestion. To decide, paste its row from the CSV into
      seeds/review_decisions.csv, fill in who and when, and build again.
    model: reports.review_queue
    page: review
    filters: {location: location, parameter: parameter_code, from: to_date, to: from_date}
    order_by: list_position(['correct', 'accept', 'reject', 'fill_gap'], decision)
    counts: items, most urgent first
    empty: Nothing awaits review.
    click: {chart: results, set: {location: location, parameter: parameter_code, from: from_date, to: to_date}}
    table:
      - {column: location}
      - {column: parameter_code, label: Parameter}
      - {column: from_date, label: From}
      - {column: to_date, label: To}
      - {column: value}
      - {column: reason}
      - {column: decision, label: Suggested}
      - {column: factor}

  - name: missing_values
    description: Each way in which values are missing, and what was done about it.
    model: reports.missing_value_decisions
    page: review
    filters: {parameter: parameter_code}
    order_by: parameter_code
    limit: 10
    empty: No value is missing.
    table: [{column: parameter_code, label: Parameter}, {column: situation}, {column: action}, {column: count}, {column: counted, label: Of}]

  - name: ingestion_history
    description: Each file, as each build processed it.
    model: trusted.ingestion_runs
    page: ingestion
    order_by: ingestion_run_id desc
    counts: runs, newest first
    table:
      - {column: ingested_at, label: Read at (UTC)}
      - {column: build_id, label: Build}
      - {column: source_file, label: File}
      - {column: source_sheet, label: Sheet}
      - {column: raw_rows, label: Rows}
      - {column: raw_measurement_rows, label: Results}
      - {column: accepted_measurements, label: Accepted}
      - {column: rejected_rows, label: Rejected}
      - {column: duplicates_removed, label: Duplicates}
      - {column: file_hash, label: Hash}

  - name: quality_checklist
    title: Quality of the files as they came
    model: reports.quality_checklist
    page: ingestion
    order_by: position
    counts: checks
    table: [{column: description, label: Check}, {column: found}, {column: checked, label: Out of}]
