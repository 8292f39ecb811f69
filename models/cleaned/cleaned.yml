version: 2

models:
  - name: heading_terms
    description: A term that a heading can be made of.
  - name: phrases
    description: A parameter name or unit text, split into known terms.
  - name: unit_factors
    description: A unit and speciation that a parameter can be converted from.
  - name: headings
    description: A heading, with its parameter and conversion factor.
    columns:
      - name: heading_key
        data_tests: [unique]
  - name: qualifier_meanings
    description: A known qualifier and its meaning.
  - name: written_values
    description: A different value under a heading, with how often it occurs.
  - name: value_spellings
    description: A text that stands for a value, read as a qualifier and a number.
  - name: decimal_marks
    description: A file's decimal mark.
  - name: readings
    description: A written value under a heading, converted and checked.
  - name: reading_origins
    description: A reading, with its file, column and words.
  - name: results
    description: A raw result, as the keys of its row and its reading.
  - name: all_results
    description: A raw result before cleaning, with its origin and any reason for rejecting it.
  - name: location_spellings
    description: A way that a file writes a location.
  - name: date_spellings
    description: A way that a date is written, read in each order.
  - name: date_orders
    description: A file's order of day, month and year.
  - name: sample_details
    description: A combination of time, depth, sample type and medium.
  - name: set_aside_texts
    description: A text that marks a row as not a water sample.
  - name: samples
    description: A row of a file, with where and when it was sampled.
  - name: located_rows
    description: A row of a file, with its location's name.
  - name: decisions
    description: A checked row of seeds/review_decisions.csv.
  - name: reviewed_results
    description: A result that a review decision matches.
  - name: rejected_results
    description: A refused result and its reason.
  - name: sample_keys
    description: A row, with a key that it shares with the other rows of its sample.
  - name: valid_results
    description: A result that is not rejected.
  - name: first_results
    description: The first copy of a result.
  - name: restated_results
    description: A result that repeats another in a different speciation or unit.
  - name: copied_results
    description: A result dropped as a copy, with the one that is kept.
  - name: accepted_results
    description: A result that is neither rejected nor a copy.
  - name: suspected_fills
    description: A value that seems to stand for the blanks of a file's parameter.
  - name: wide_series
    description: A series whose values span enough to hold a unit shift.
  - name: unit_shift_ranges
    description: A series with values about a thousand times its usual level.
  - name: flagged_results
    description: An accepted result, with its suspect flags.
  - name: file_counts
    description: What became of a file's results.
  - name: result_summary
    description: What was read and what became of it.
  - name: heading_summary
    description: A heading that could not be read or whose unit was assumed, with the seed to edit.
