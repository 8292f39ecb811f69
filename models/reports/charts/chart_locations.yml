models:
  - name: chart_locations
    description: Each location's score over its whole record, beside how complete that record is.
    charts:
      - name: score_bands
        title: Locations by score
        section: Water quality
        position: 5
        width: full
        filters: {location: location}
        query: select band, count(*) as locations, min(score) as lowest_score from filtered group by band
        order_by: lowest_score nulls last
        table: [{column: band}, {column: locations}]
        spec:
          height: 22
          transform: [{window: [{op: row_number, as: place}]}]
          mark: {type: bar, stroke: var(--card), strokeWidth: 2, height: 22}
          encoding:
            x: {field: locations, type: quantitative, stack: normalize, axis: null}
            order: {field: place}
            color:
              field: band
              title: null
              scale:
                domain: [Poor, Marginal, Fair, Good, Excellent, not enough data]
                range: [var(--red), var(--orange), var(--yellow), var(--sky), var(--blue), var(--line)]
              legend:
                symbolStrokeWidth: 0
                labelExpr: >-
                  datum.value + ': ' + format(pluck(data('rows'), 'locations')[indexof(pluck(data('rows'), 'band'), datum.value)] || 0, ',')
            tooltip: [{field: band, title: Band}, {field: locations, title: Locations}]

      - name: scores
        title: Score by location
        description: The CCME Water Quality Index of the whole record. It is a screening aid, not a legal status.
        section: Water quality
        position: 10
        filters: {location: location}
        order_by: score nulls last
        limit: 12
        counts: locations, lowest score first
        click: &open {page: location, set: {location: location}}
        table: [{column: location}, {column: score, format: .0f}, {column: band}, {column: failed_tests}, {column: tests}]
        spec:
          transform:
            - {calculate: datum.score || 0, as: length}
            - {calculate: "isValid(datum.score) ? format(datum.score, '.0f') : datum.band", as: label}
          encoding:
            y: {field: location, type: nominal, title: null, sort: null}
            x: {field: length, type: quantitative, title: "Score, 0 to 100", scale: {domain: [0, 100]}}
            tooltip:
              - {field: location, title: Location}
              - {field: label, title: Score}
              - {field: band, title: Band}
              - {field: scored_parameters, title: Parameters scored}
              - {field: tests, title: Tests}
              - {field: failed_tests, title: Failed}
          layer:
            - mark: {type: bar, height: 14, cornerRadiusEnd: 2}
              encoding:
                color: &bands
                  field: band
                  title: null
                  scale:
                    domain: [Poor, Marginal, Fair, Good, Excellent]
                    range: [var(--red), var(--orange), var(--yellow), var(--sky), var(--blue)]
            - mark: {type: text, align: left, dx: 4}
              encoding: {text: {field: label}}

      - name: completeness
        title: Completeness by location
        description: >-
          Between each parameter's first and last result. Quarterly sampling reaches a third.
        section: Data quality
        position: 70
        filters: {location: location}
        order_by: completeness nulls last
        limit: 14
        counts: locations, least complete first
        click: *open
        table:
          - {column: location}
          - {column: completeness, format: .0%}
          - {column: usable_share, label: Results usable, format: .0%}
        spec:
          transform:
            - {calculate: datum.completeness || 0, as: length}
            - {calculate: "isValid(datum.completeness) ? format(datum.completeness, '.0%') : 'no dated months'", as: label}
          encoding:
            y: {field: location, type: nominal, title: null, sort: null}
            x: {field: length, type: quantitative, title: Months with a result, scale: {domain: [0, 1]}, axis: {format: "%"}}
            tooltip:
              - {field: location, title: Location}
              - {field: label, title: Complete}
              - {field: usable_share, title: Results usable, format: .0%}
              - {field: first_date, type: temporal, title: First, format: "%b %Y"}
              - {field: last_date, type: temporal, title: Last, format: "%b %Y"}
          layer:
            - mark: {type: bar, height: 14, cornerRadiusEnd: 2}
            - mark: {type: text, align: left, dx: 4}
              encoding: {text: {field: label}}

      - name: locations
        title: Choose a location
        hidden: true
        filters: {location: location}
        order_by: location
        counts: locations
        click: *open
        table:
          - {column: location}
          - {column: score, format: .0f}
          - {column: band}
          - {column: parameters}
          - {column: results}
          - {column: first_date, label: First}
          - {column: last_date, label: Last}
          - {column: completeness, format: .0%}

      - name: location_summary
        page: location
        position: 10
        filters: {location: location}
        query: |
          select
              *,
              strftime(first_date, '%b %Y') || ' to ' || strftime(last_date, '%b %Y') as period,
              format('of {:,} against objectives', tests) as tests_note
          from filtered
        stats:
          - {column: score, label: "Score, whole record", format: .0f, note: band}
          - {column: failed_tests, label: Tests failed, note: tests_note}
          - {column: results, note: period}
          - {column: parameters}
          - {column: completeness, label: Months with a result, format: .0%}
          - {column: usable_share, label: Results usable, format: .0%}

charts:
  - name: yearly_scores
    title: Score by year
    description: The CCME Water Quality Index of each year that has enough results.
    model: reports.water_quality_scores
    page: location
    position: 30
    filters: {location: location}
    query: from filtered where year is not null and score is not null
    empty: No year has enough results for a score.
    table: [{column: year}, {column: score, format: .0f}, {column: band}, {column: failed_tests}, {column: tests}]
    spec:
      height: 280
      mark: {type: bar, cornerRadiusEnd: 2}
      encoding:
        x: {field: year, type: ordinal, title: Year, scale: {paddingInner: 0.35, paddingOuter: 0.3}, axis: {labelAngle: 0}}
        y: {field: score, type: quantitative, title: "Score, 0 to 100", scale: {domain: [0, 100]}}
        color: *bands
        tooltip:
          - {field: year, type: ordinal, title: Year}
          - {field: score, title: Score, format: .0f}
          - {field: band, title: Band}
          - {field: tests, title: Tests}
          - {field: failed_tests, title: Failed}

  - name: trends
    description: Over the whole record, with Sen's slope.
    model: reports.trends
    page: location
    position: 31
    width: half
    filters: {location: location, parameter: parameter_code}
    query: |
      select filtered.* exclude (unit), parameter_name, parameters.unit
      from filtered
      inner join reports.chart_parameters as parameters using (parameter_id)
    order_by: p_value nulls last
    counts: parameters, strongest evidence first
    table:
      - {column: parameter_name, label: Parameter}
      - {column: trend}
      - {column: slope_per_year, label: Change a year, format: .2~r}
      - {column: unit}
      - {column: p_value, label: p, format: .2~g}
