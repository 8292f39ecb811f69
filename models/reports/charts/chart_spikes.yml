models:
  - name: chart_spikes
    description: Measured results that are over their objective, or unusually high for their location.
    charts:
      - name: ammonia_spikes
        title: Ammonia spikes by location
        description: Results over the objective (dashed), or unusually high for their location.
        section: Water quality
        position: 20
        filters: {location: location, from: sample_date, to: sample_date}
        query: from filtered where parameter_code = 'ammonia'
        page_by: location
        order_by: max(value) desc
        limit: 12
        counts: locations with spikes, highest first
        empty: Ammonia was not measured, or had no spikes.
        click: {chart: results, set: {location: location, parameter: parameter_code, from: sample_date, to: sample_date}}
        table: [{column: location}, {column: sampled, label: Date}, {column: value}, {column: unit}, {column: spike}]
        spec:
          layer:
            - mark: {type: point, filled: true, size: 45, opacity: 0.75}
              encoding:
                y: {field: location, type: nominal, title: null, sort: null, axis: {grid: true}}
                x:
                  field: value
                  type: quantitative
                  scale: {type: log, nice: false, padding: 12}
                  axis: {title: {expr: "data('rows')[0].unit + ', log scale'"}, format: ~g, grid: false}
                color:
                  field: spike
                  title: null
                  scale:
                    domain: &spikes [Over objective, High outlier, Suspected unit shift]
                    range: [var(--blue), var(--red), var(--purple)]
                shape: {field: spike, title: null, scale: {domain: *spikes, range: [circle, triangle-up, diamond]}}
                tooltip:
                  - {field: location, title: Location}
                  - {field: sampled, title: Date}
                  - {field: value, title: Value}
                  - {field: unit, title: Unit}
                  - {field: source_file, title: File}
                  - {field: source_sheet, title: Sheet}
                  - {field: source_row, title: Row}
                  - {field: raw_value, title: Raw text}
            - transform: [{aggregate: [{op: max, field: objective_max, as: objective}]}]
              mark: {type: rule, strokeDash: [4, 3]}
              encoding:
                x: {field: objective, type: quantitative}
                tooltip: [{field: objective, title: Objective}]
