version: 2

models:
  - name: sample_values
    description: >
      What weighs once in scores, assessments and summaries: a usable result, a field replicate with its sample, or a
      logger's day.
    config: {diff: false}
    columns:
      - {name: basis, description: "result, replicates or logger day."}
      - {name: value, description: "The result, or the mean of the pair or the day. With a censor it is the limit."}
      - {name: min_value, description: "The lowest reading of a logger's day. Otherwise the value."}
      - {name: max_value, description: "The highest reading of a logger's day. Otherwise the value."}
      - {name: result_id, description: "The result, the pair's sample, or one reading of the day."}
