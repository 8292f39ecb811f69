version: 2

models:
  - name: review_items
    description: The suspect values, outliers and small gaps that nobody has decided on.
    columns:
      - name: kind
        description: suspected unit shift, outlier, suspected fill or small gap.
      - name: priority
        description: 1 to 4, in that order of kinds.
      - name: decision
        description: A suggestion only.
      - name: results
        description: How many results are flagged.

  - name: review_queue
    description: The review items in the columns of seeds/review_decisions.csv. Paste a row there, and add who, when and why.

  - name: unmatched_decisions
    description: The review decisions that match no result, or fill no month.
    columns:
      - name: problem
        description: Why the decision has no effect.
        data_tests: [not_null]
