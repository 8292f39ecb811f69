version: 2

models:
  - name: assessments
    description: The verdict for one place, objective and period.
    config:
      diff_key: [location, parameter_code, standard, statistic, period, from_date]
      diff_ignore: [location_id, parameter_id, objective_id]
    columns:
      - &statistic {name: statistic, description: "What is held to the bound, or NULL for each result."}
      - name: outcome
        description: met, failed, cannot judge, or not enough data.
        data_tests:
          - not_null
          - accepted_values: {values: [met, failed, cannot judge, not enough data]}
      - name: value
        description: The statistic or, for each result, the worst one. NULL if a < or > leaves it uncertain.
      - {name: value_low, description: The least that the value can be.}
      - {name: value_high, description: "The most that the value can be, or NULL if nothing caps it."}
      - name: objective_min
        description: A lower value fails. For a formula, the least that its mean can be, or NULL for each result.
      - name: objective_max
        description: A higher value fails. For a formula, the most that its mean can be, or NULL for each result.
      - {name: results, description: "The usable results. A replicate pair or a logger's day is one."}
      - {name: failed_results, description: How many of them failed. NULL under a statistic.}

  - name: compliance
    description: Whether a place met a standard for one parameter in one year, taking all its objectives together.
    config: {diff_key: [location, parameter_code, standard, year], diff_ignore: [location_id, parameter_id]}
    columns:
      - {name: year, description: "The year in which the periods end, or NULL for objectives on the whole record."}
      - {name: outcome, description: "met, failed, cannot judge, or not enough data."}

  - name: location_objectives
    description: An objective that holds at a place, for a parameter that was measured there.
    config: {diff: false}
    columns:
      - *statistic
      - {name: months, description: "The months in which it holds there, from 1 to 12."}
      - {name: source, description: Where the objective comes from.}

  - name: objective_months
    description: An objective that holds for a place and parameter in one month of every year.
    config: {diff: false}
    columns:
      - {name: month, description: "From 1 to 12, or 0 for results that are dated only by year."}
      - {name: is_scored, description: Whether it is the one that the index uses.}

  - name: formula_bounds
    description: The bound that an objective's formula gives one result, in the parameter's unit.
    config: {diff: false}
    columns:
      - {name: bound_low, description: The least that the bound can be.}
      - {name: bound_high, description: The most. It equals bound_low if the sample has all the formula's inputs.}
      - {name: day_low, description: "The least over that place's whole day, to which a logger's day is held."}
      - {name: day_high, description: The most over that place's whole day.}
