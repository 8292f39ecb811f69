version: 2

models:
  - name: review_items
    description: A doubted result, a logger's episode, an outlier or a small gap that nobody has decided on.
    config: {diff: false}
    columns:
      - {name: kind, description: "The doubt or the flag in words, such as flat line or outlier; or small gap."}
      - {name: priority, description: "1 for unit shifts, 2 for other doubts, 3 for flags, 4 for fills and 5 for gaps."}
      - &decision {name: decision, description: "A suggestion only, from seeds/suggested_decisions.csv."}
      - &value {name: value, description: "The value before any correction. NULL for an episode or a gap."}
      - &reason {name: reason, description: The evidence.}

  - name: review_queue
    description: The review items in the columns of seeds/review_decisions.csv. Paste one there, and add who and when.
    config: {diff: false}
    columns: [*decision, *value, *reason]

  - name: unmatched_decisions
    description: A review decision that matches no result, or fills no month.
    config: {diff_ignore: [decision_id]}
    columns:
      - name: problem
        description: Why the decision has no effect.
        data_tests: [not_null]
