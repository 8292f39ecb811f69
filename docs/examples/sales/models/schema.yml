models:
  - name: users
    description: Users with an id, a name and an email address. An implausible age is flagged, not dropped.
    columns:
      - name: user_id
        data_tests: [not_null, unique]

  - name: orders
    description: Every complete order that has been seen, once. A negative amount is a refund.
    columns:
      - name: order_id
        data_tests: [not_null, unique]
      - name: user_id
        description: An order still counts when its user's row was dropped, with a warning.
        data_tests:
          - relationships: {to: marts.users, field: user_id, severity: warn}

  - name: row_outcomes
    description: What became of the rows that were read.
    data_tests:
      - expression_is_true: {expression: read = incomplete + duplicate + kept}
