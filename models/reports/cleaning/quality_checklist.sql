-- Faults in the files as they arrived, before anything was rejected or removed. A result can count in several rows.
with file_rows as materialized (
    select
        any_value(hash(location)) as place, -- A text here could not spill.
        any_value(sample_date) as sample_date,
        any_value(date_precision) as date_precision,
        sum(hash(
            location, sample_date, sample_time, sample_id,
            parameter_code, depth_m, censor, value, case when value is null then raw_value end
        )) as contents,
        bool_or(reason = 'missing_location') as lacks_location,
        bool_or(reason in ('missing_date', 'invalid_date')) as lacks_date,
        bool_and(reason is not null and reason <> 'out_of_range') as is_unread
    from reports.results_as_read
    group by hash(source_file, source_sheet, source_row, location, sample_date, sample_time, sample_id)
),

series_days as (
    select count(*) as placed, count(distinct hash(location, sample_date, parameter_code)) as series_days
    from reports.results_as_read
    where location is not null and sample_date is not null and parameter_code is not null
),

-- Results that are written alike are judged once.
spellings as materialized (
    select parameter_code, value, censor, reason, count(*) as results from reports.results_as_read group by all
),

detections as (
    select
        parameter_code,
        value,
        sum(results) over (partition by parameter_code order by value) as at_most,
        sum(results) over (partition by parameter_code) - 1 as steps
    from spellings
    where censor is null and value is not null
),

-- A quartile lies between the two values on either side of its place.
fences as (
    select
        parameter_code,
        {%- for quarters in [1, 3] %}
        min(value) filter (at_most > floor(steps * {{ quarters }} / 4)) as below_{{ quarters }},
        min(value) filter (at_most > ceil(steps * {{ quarters }} / 4)) as above_{{ quarters }},
        below_{{ quarters }} + (above_{{ quarters }} - below_{{ quarters }}) * (min(steps) * {{ quarters }} % 4) / 4
            as q{{ quarters }},
        {%- endfor %}
        {{ var('iqr_multiplier') }} * (q3 - q1) as reach
    from detections
    group by parameter_code
),

results as (
    select
        {%- for name, condition in [
            ('all_results', 'true'),
            ('numbers', 'value is not null'),
            ('blanks', "value is null and censor is null
                and coalesce(reason, '') not in ('invalid_number', 'unknown_unit', 'unknown_parameter')"),
            ('texts', "reason = 'invalid_number'"),
            ('impossible', "reason = 'out_of_range'"),
            ('concentrations', 'is_concentration and value is not null'),
            ('negatives', 'is_concentration and value < 0'),
            ('detections', 'censor is null and value is not null'),
            ('outliers', 'censor is null and q3 > q1 and (is_under(value, q1 - reach) or is_over(value, q3 + reach))')
        ] %}
        coalesce(sum(results) filter ({{ condition }}), 0)::bigint as {{ name }},
        {%- endfor %}
    from spellings
    left join seeds.known_parameters using (parameter_code)
    left join fences using (parameter_code)
),

location_steps as (
    select date_diff('month', lag(month_date) over (partition by place order by month_date), month_date) as months
    from (
        select distinct place, date_trunc('month', sample_date) as month_date
        from file_rows
        where not is_unread and date_precision <> 'year'
    )
),

checks (position, check_name, description, found, checked) as (
    select 1, 'missing values', 'Results that are blank or NA', blanks, all_results from results
    union all
    select 2, 'duplicate rows', 'Rows that repeat an earlier row', count(*) - count(distinct contents), count(*)
    from file_rows
    union all
    select 3, 'missing locations', 'Rows that name no location', count(*) filter (lacks_location), count(*)
    from file_rows
    union all
    select 4, 'invalid dates', 'Rows with no date or an impossible one', count(*) filter (lacks_date), count(*)
    from file_rows
    union all
    select 5, 'not numbers', 'Results that are text', texts, all_results from results
    union all
    select 6, 'out of range', 'Values outside their parameter''s range', impossible, numbers from results
    union all
    select 7, 'negative values', 'Concentrations below zero', negatives, concentrations from results
    union all
    select 8, 'outliers', 'Values outside their parameter''s fences, pooled over all locations', outliers, detections
    from results
    union all
    select 9, 'repeats', 'Further results for one location, date and parameter', placed - series_days, placed
    from series_days
    union all
    select 10, 'gaps', 'Runs of months in which a location has no sample', count(*) filter (months > 1), count(months)
    from location_steps
)

select position, check_name, found, checked, description
from checks
order by position
