models:
  - name: chart_parameters
    description: How each parameter is labelled on a chart, with its objective.
  - name: chart_results
    description: Each accepted result with its origin, and one word for how far to trust it.
    charts:
      - name: timeseries
        hidden: true
        filters: &filters {location: location, parameter: parameter_code, from: sample_date, to: sample_date}
        order_by: sample_date, sample_time, location, parameter_code, source_file, source_row
        limit: 5000

      - name: results
        title: Results and where they came from
        page: location
        position: 40
        filters: *filters
        order_by: sample_date desc, sample_time desc, location, parameter_code, source_file, source_row
        limit: 15
        counts: results, newest first
        empty: No result was measured.
        table:
          - {column: sampled, label: Date}
          - {column: depth_m, label: Depth (m)}
          - {column: parameter_name, label: Parameter}
          - {column: censor, label: "< or >"}
          - {column: value}
          - {column: unit}
          - {column: status}
          - {column: raw_value, label: Raw text}
          - {column: source_row, label: Row}
          - {column: source_column, label: Column}
          - {column: source_file, label: File}
          - {column: source_sheet, label: Sheet}

      - name: missing_data
        title: Missing data
        description: >-
          Blanks and suspected fills count as missing. Choose a parameter to see its own gaps.
        section: Data quality
        position: 60
        filters: *filters
        query: |
          with months as (
              select location, date_trunc('month', sample_date) as month_date, bool_or(is_usable and status <> 'Blank') as is_covered
              from filtered
              where date_precision <> 'year'
              group by all
          ),
          years as (
              select year(month_date) as year, count(*) as months
              from (select unnest(generate_series(min(month_date), max(month_date), interval 1 month)) as month_date from months)
              group by all
          ),
          covered as (
              select location, year(month_date) as year, count(*) filter (is_covered) as covered_months from months group by all
          )
          select
              location, year, months, months - coalesce(covered_months, 0) as missing_months, missing_months / months as missing_share,
              year between first_year and last_year as is_in_record, make_date(year, 1, 1) as first_day, make_date(year, 12, 31) as last_day
          from (select location, min(year) as first_year, max(year) as last_year from covered group by all)
          cross join years
          left join covered using (location, year)
        page_by: location
        limit: 14
        counts: locations, by name
        click: {chart: results, set: {location: location, from: first_day, to: last_day}}
        table: [{column: location}, {column: year}, {column: missing_months}, {column: months, label: Of}]
        spec:
          mark: {type: rect, stroke: var(--card), strokeWidth: 2, cornerRadius: 2}
          encoding:
            x: {field: year, type: ordinal, title: Year, axis: {labelAngle: 0, domain: false, ticks: false}}
            y: {field: location, type: nominal, title: null, sort: null}
            color:
              field: missing
              type: nominal
              title: Months missing
              legend: {symbolStrokeColor: var(--line), symbolStrokeWidth: 0.5}
              scale:
                domain: [None, Up to 40%, Up to 70%, Over 70%, All, Outside its record]
                range: [var(--shade-0), var(--shade-1), var(--shade-2), var(--shade-3), var(--shade-4), var(--page)]
            tooltip:
              - {field: location, title: Location}
              - {field: year, title: Year, type: ordinal}
              - {field: count, title: Months missing}
          transform:
            - calculate: >-
                !datum.is_in_record ? 'Outside its record' : datum.missing_share == 0 ? 'None' : datum.missing_share <= 0.4 ? 'Up to 40%' :
                datum.missing_share <= 0.7 ? 'Up to 70%' : datum.missing_share < 1 ? 'Over 70%' : 'All'
              as: missing
            - {calculate: "datum.missing_months + ' of ' + datum.months", as: count}
