version: 2

seeds:
  - name: column_aliases
    description: The headers of the columns that are not parameters, such as the location and the date.
    columns:
      - name: source
        description: The source that the alias is for, or "any".
      - name: role
        description: What the column holds, or "ignore".
      - name: preference
        description: Where a file has several columns for one role, the lowest number is used.

  - name: qualifiers
    description: What qualifiers, and words written in place of a number, mean. Case, spaces and full stops don't matter.
    config:
      column_types: {qualifier: varchar}
    columns:
      - name: meaning
        data_tests:
          - accepted_values: {values: [less_than, not_detected, greater_than, over_range, missing, measured, rejected]}

  - name: set_aside_samples
    description: The words that mark a row as not a water sample. Case, digits and punctuation don't matter.
    columns:
      - name: field
        description: What is matched. undated_row is the location and the date of a row that has no valid date.
        data_tests:
          - accepted_values: {values: [location, undated_row, sample_type, medium]}
      - name: matching
        description: Whether the words must be the whole text, its end, or any part of it.
        data_tests:
          - accepted_values: {values: [whole, end, part]}
      - name: reason
        data_tests:
          - relationships: {to: seeds.reject_reasons, field: reason}

  - name: reject_reasons
    description: The reasons for refusing a result. Those that are set aside don't count toward max_rejected_share.

  - name: review_decisions
    description: What people decided about suspect results and gaps. A blank location, parameter, date or value matches any.
    config:
      column_types:
        decision: varchar
        location: varchar
        parameter_code: varchar
        from_date: varchar
        to_date: varchar
        value: varchar
        corrected_value: varchar
        factor: varchar
        decided_by: varchar
        decided_on: varchar
        reason: varchar
