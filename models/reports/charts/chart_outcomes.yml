models:
  - name: chart_outcomes
    description: Every result that was read, and what became of it.
    charts:
      - name: summary
        title: Headline counts
        position: 0
        filters: &filters {location: location, parameter: parameter_code, from: sample_date, to: sample_date}
        query: |
          with counts as (
              select
                  count(*) as results_read,
                  count(*) filter (outcome = 'accepted') as accepted_measurements,
                  count(*) filter (outcome = 'rejected') as rejected_rows,
                  count(*) filter (outcome = 'duplicate') as duplicates_removed,
                  count(*) filter (is_outlier) as outliers,
                  count(*) filter (is_suspected_fill) as suspected_fills,
                  mode(reason order by reason) filter (outcome = 'rejected') as commonest_reason,
                  count(distinct location) filter (outcome = 'accepted') as locations,
                  count(distinct parameter_code) filter (outcome = 'accepted') as parameters,
                  min(sample_date) filter (outcome = 'accepted') as first_date,
                  max(sample_date) filter (outcome = 'accepted') as last_date
              from filtered
          )
          select
              *,
              format('of {:,} read', results_read) as accepted_note,
              'most often ' || replace(commonest_reason, '_', ' ') as rejected_note,
              strftime(first_date, '%b %Y') || ' to ' || strftime(last_date, '%b %Y') as period,
              format('{:.1f}% of accepted, kept', 100 * outliers / nullif(accepted_measurements, 0)) as outliers_note,
              format('{:.1f}% of accepted, kept', 100 * suspected_fills / nullif(accepted_measurements, 0)) as fills_note
          from counts
        stats:
          - {column: accepted_measurements, label: Results accepted, note: accepted_note}
          - {column: locations, note: period}
          - {column: parameters}
          - {column: duplicates_removed}
          - {column: rejected_rows, label: Results rejected, note: rejected_note}
          - {column: outliers, label: Outliers flagged, note: outliers_note}
          - {column: suspected_fills, note: fills_note}

      - name: outliers_by_parameter
        title: Outliers by parameter
        description: A flagged result is unusual, and is kept. A rejected one is outside the possible range.
        section: Data quality
        position: 80
        filters: *filters
        query: |
          select
              parameter_code, parameter_name,
              count(*) filter (is_outlier) as flagged, count(*) filter (outcome = 'rejected') as rejected
          from filtered
          inner join seeds.known_parameters using (parameter_code)
          where outcome = 'accepted' or outcome = 'rejected' and reason = 'out_of_range'
          group by all
          having flagged + rejected > 0
        empty: No result was flagged as an outlier or rejected as out of range.
        order_by: flagged + rejected desc
        limit: 12
        counts: parameters with any, most first
        table: [{column: parameter_name, label: Parameter}, {column: flagged}, {column: rejected}]
        spec:
          height: {step: 12}
          transform:
            - fold: [flagged, rejected]
            - {calculate: "datum.key == 'flagged' ? 'Flagged and kept' : 'Rejected'", as: outcome}
            - {calculate: "datum.value ? format(datum.value, ',') + (datum.key == 'rejected' ? ' rejected' : '') : ''", as: label}
          encoding:
            y: {field: parameter_name, type: nominal, title: null, sort: null}
            yOffset: {field: key, sort: ascending}
            x: {field: value, type: quantitative, title: Results, axis: {tickMinStep: 1}}
            tooltip:
              - {field: parameter_name, title: Parameter}
              - {field: flagged, title: Flagged and kept, format: ","}
              - {field: rejected, title: Rejected, format: ","}
          layer:
            - mark: bar
              encoding:
                color: {field: outcome, title: null, scale: {domain: [Flagged and kept, Rejected], range: [var(--blue), var(--red)]}}
            - mark: {type: text, align: left, dx: 4, fontSize: 10}
              encoding:
                text: {field: label}
                color: {condition: {test: "datum.key == 'rejected'", value: var(--red)}, value: var(--muted)}

      - name: before_after
        title: Before and after cleaning
        description: Each parameter's results as they were read, and those that were accepted.
        section: Data quality
        position: 90
        filters: *filters
        query: |
          select
              parameter_code, coalesce(parameter_name, 'Not a known parameter') as parameter_name,
              count(*) as results_read,
              count(*) filter (outcome = 'duplicate') as duplicates,
              count(*) filter (outcome = 'rejected') as rejected,
              count(*) filter (outcome = 'accepted') as accepted,
              count(*) filter (is_suspected_fill or is_suspected_unit_shift) as suspect
          from filtered
          left join seeds.known_parameters using (parameter_code)
          group by all
        order_by: results_read desc, parameter_name
        limit: 12
        counts: parameters, most results first
        table:
          - {column: parameter_name, label: Parameter}
          - {column: results_read, label: Read}
          - {column: duplicates}
          - {column: rejected}
          - {column: accepted}
          - {column: suspect, label: Of them suspect}
        spec:
          height: {step: 12}
          transform:
            - {calculate: datum.results_read, as: Before}
            - {calculate: datum.accepted - datum.suspect, as: After}
            - {calculate: datum.suspect, as: "After, but suspect"}
            - fold: [Before, After, "After, but suspect"]
            - {calculate: "datum.key != 'Before'", as: is_after}
          mark: bar
          encoding:
            y: {field: parameter_name, type: nominal, title: null, sort: null}
            yOffset: {field: is_after}
            x: {field: value, type: quantitative, title: Results, stack: zero, axis: {tickMinStep: 1}}
            color:
              field: key
              title: null
              scale: {domain: [Before, After, "After, but suspect"], range: [var(--grey), var(--blue), var(--orange)]}
            order: {field: key}
            tooltip:
              - {field: parameter_name, title: Parameter}
              - {field: results_read, title: Read, format: ","}
              - {field: duplicates, title: Duplicates, format: ","}
              - {field: rejected, title: Rejected, format: ","}
              - {field: accepted, title: Accepted, format: ","}
              - {field: suspect, title: Of them suspect, format: ","}
