sources:
  - name: workouts
    data_tests:
      - row_count: {min_value: 1}

seeds:
  - name: body_parts
    description: The body part that each exercise trains.
    columns:
      - name: body_part
        data_tests: [not_null]

models:
  - name: typed_sets
    columns:
      - name: weight_unit
        data_tests:
          - not_null: {where: weight is not null}
          - accepted_values: {values: [kg, lbs]}

  - name: exercises
    columns:
      - name: exercise_key
        description: Two seed rows for one exercise would count its sets twice.
        data_tests: [not_null, unique]

  - name: workout_sets
    description: One row for each set.
    columns:
      - name: weight_kg
        data_tests:
          - accepted_range: {max_value: 1000}

  - name: body_part_totals
    description: Sets and weight moved, by body part.
    columns:
      - name: body_part
        data_tests: [not_null, unique]
