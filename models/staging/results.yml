version: 2

models:
  - name: results
    description: >
      A result as its file gives it, before any rule. Columns that trusted.observations has too mean the same here:
      models/glossary.yml describes them.
    columns:
      - {name: result_id, description: What a rule names its results by.}
      - {name: row_id, description: The same for all the results of one row.}
      - {name: entry_id, description: The same for all the results that one column writes alike.}
      - {name: read_order, description: "Rises by file, the fullest first, then by row, then by column."}
      - {name: file_id, description: The same for all the results of one file or sheet.}
      - {name: shape, description: "The shape of its file: wide, long or crosstab."}
      - {name: sampled_at, description: "The date and time, in UTC where the zone is known. With no time, midnight."}
      - {name: analysed_at, description: "When it was analysed, if the file says. With no time, midnight."}
      - {name: unclear_analysis_date, description: "What the file says instead, if that is no day on or after the sample's."}
      - name: sample_kind
        description: >
          sample or field_replicate; field_blank, lab_blank, spike, standard, lab_duplicate or other_qc;
          not_water or summary_row.
      - {name: parent_sample_id, description: "The sample that this is a replicate or a spike of, if the file says."}
      - {name: reference_value, description: "The true, added or duplicate value that the file gives beside it."}
      - {name: lab_doubt, description: "The doubt that its qualifiers cast, if any."}
      - {name: comment, description: "Its row's comment, if that casts doubt on any result."}
      - {name: comment_doubt, description: "The doubt that the comment casts on this one, by seeds/comment_words.csv."}
      - {name: reported_value, description: "The number as written, in the file's own unit."}
      - {name: is_converted, description: "Whether it was converted by more than a power of ten, as NO3 is to N."}
      - {name: rounding, description: "Half of the last digit written, in the parameter's unit."}
      - {name: reason, description: "Why it can't be accepted, as far as reading shows. NULL if it can."}
      - {name: fault_text, description: The text that the reason is about.}
