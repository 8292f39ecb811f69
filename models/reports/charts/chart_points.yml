models:
  - name: chart_points
    description: "What the location page plots: results that have a value, and the estimates of approved gaps."
    charts:
      - name: location_series
        title: Each parameter over time
        description: A non-detect is drawn at its limit, or not at all if it has none. Choose a point to see where it came from.
        page: location
        position: 20
        width: full
        filters: {location: location, parameter: parameter_code, from: sample_date, to: sample_date}
        query: |
          with series as (
              select
                  location, parameter_code, count(*) as points, min(sampled_at) as first_at, max(sampled_at) as last_at,
                  -- One spike would flatten the rest of a linear axis.
                  case when min(value) >= 0 and max(value) > 20 * median(value) then min(value) filter (value > 0) end as log_from
              from filtered
              group by all
          ),
          -- A long series keeps the lowest and the highest point of each status in each of 250 periods.
          extremes as (
              select unnest(list_distinct([arg_min(filtered, (value, sampled_at)), arg_max(filtered, (value, sampled_at))]), max_depth := 2)
              from filtered
              inner join series using (location, parameter_code)
              where points > 1500
              group by location, parameter_code, status, floor(250 * epoch(sampled_at - first_at) / (epoch(last_at - first_at) + 1))
          ),
          lines as (
              select location, parameter_code, 'Objective' as status, goal as line, unnest([first_at, last_at]) as sampled_at, goal as value
              from series
              inner join (select parameter_code, unnest([objective_min, objective_max]) as goal from reports.chart_parameters) using (parameter_code)
              where goal is not null
              union all
              -- In steps, since it curves on a log scale.
              select
                  location, parameter_code, 'Trend', 0,
                  make_timestamp((epoch_us(greatest(first_at, first_month)) * (1 - step / 12) + epoch_us(least(last_at, last_month)) * step / 12)::bigint) as moment,
                  median_value + slope_per_year * date_diff('day', median_date, moment) / 365.25
              from series
              inner join reports.trends using (location, parameter_code)
              cross join range(13) as steps(step)
              where trend in ('increasing', 'decreasing') and first_at <= last_month and last_at >= first_month
          ),
          marks as (
              from filtered semi join (from series where points <= 1500) using (location, parameter_code)
              union all by name from extremes
              union all by name from lines
          )
          select
              parameter_name
                  || case when trend in ('increasing', 'decreasing') then ' · ' || trend else '' end
                  || case when points > 1500 then format(' (the highs and lows of {:,} results)', points) else '' end as panel,
              marks.*, parameters.unit, log_from, points > 1500 as is_thinned, location || ', ' || parameter_name as series_name
          from marks
          inner join series using (location, parameter_code)
          inner join reports.chart_parameters as parameters using (parameter_code)
          left join reports.trends using (location, parameter_code)
        page_by: series_name
        order_by: lower(series_name)
        split_by: panel
        limit: 12
        counts: parameters
        click: {chart: results, set: {location: location, parameter: parameter_code, from: sample_date, to: sample_date}}
        table: [{column: panel, label: Parameter}, {column: sampled, label: Date}, {column: value}, {column: unit}, {column: status}]
        spec:
          height: 150
          params:
            - {name: log_from, expr: "data('rows')[0].log_from"}
            - {name: plain_size, expr: "clamp(5000 / length(data('rows')), 12, 40)"}
          encoding:
            x:
              field: sampled_at
              type: temporal
              title: null
              scale: {padding: 6}
              axis:
                format: {year: "%Y", quarter: "%b %Y", month: "%b %Y", week: "%-d %b %Y", date: "%-d %b %Y", hours: "%-d %b %H:%M", minutes: "%H:%M"}
            y:
              field: value
              type: quantitative
              # With a huge constant, symlog is linear.
              scale: {type: symlog, constant: {expr: log_from || 1e9}, zero: false, nice: false, padding: 8}
              axis:
                title: {expr: "data('rows')[0].unit + (log_from ? ', log scale' : '')"}
                values: {expr: "log_from ? [0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000, 10000, 100000] : null"}
                labelExpr: format(datum.value, ',~r')
                labelOverlap: true
                minExtent: 36
          layer:
            # Unjoined, highs and lows would look like separate bands.
            - transform: [{filter: "datum.is_thinned && datum.status == 'Result'"}]
              mark: {type: line, strokeWidth: 1, opacity: 0.5, tooltip: null}
            - transform: [{filter: "!isValid(datum.line)"}]
              mark: {type: point, filled: true, opacity: 0.85, stroke: transparent, strokeWidth: 4}
              encoding:
                color:
                  field: status
                  title: null
                  scale:
                    domain: &statuses [Result, Outlier, Non-detect, Above range, Suspected fill, Suspected unit shift, Estimate]
                    range: [var(--blue), var(--red), var(--green), var(--green), var(--grey), var(--purple), var(--orange)]
                shape:
                  field: status
                  title: null
                  scale: {domain: *statuses, range: [circle, triangle-up, triangle-down, triangle-right, square, diamond, cross]}
                size: {condition: {test: "datum.status == 'Result' || datum.status == 'Suspected fill'", value: {expr: plain_size}}, value: 55}
                tooltip:
                  - {field: sampled, title: Date}
                  - {field: value, title: Value}
                  - {field: unit, title: Unit}
                  - {field: status, title: Status}
                  - {field: source_file, title: File}
                  - {field: source_sheet, title: Sheet}
                  - {field: source_row, title: Row}
                  - {field: raw_value, title: Raw text}
            - transform:
                - filter: isValid(datum.line) && (datum.value > 0 || !datum.log_from)
                - {calculate: datum.status, as: line_name}
              mark: {type: line, stroke: var(--ink), strokeWidth: 1.3}
              encoding:
                detail: {field: line}
                strokeDash:
                  field: line_name
                  title: null
                  scale: {domain: [Objective, Trend], range: [[4, 3], [1, 0]]}
                  legend: {symbolStrokeColor: var(--ink), symbolSize: 300, symbolType: stroke}
                tooltip: [{field: status, title: Line}, {field: value, title: Value, format: .3~r}]
