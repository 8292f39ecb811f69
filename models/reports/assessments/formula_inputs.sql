{{ config(materialized='ephemeral') }}
-- For each result whose bound is a formula, the range that its sample's hardness, pH and temperature lie in.
-- Its sample is its own row of the file or, for what that lacks, the results of the same place, day, time and depth.
-- Where there is no time, their sample ids must agree too.
{% set inputs = ['hardness', 'calcium', 'magnesium', 'ph', 'temperature'] %}
with wanted as (
    select location_id, parameter_id, month, objective_id
    from reports.objective_months
    inner join trusted.objectives using (objective_id, parameter_id)
    where formula_steps is not null
),

results as not materialized (
    select
        measurements.*,
        (row_id, measurements.depth_m) as same_row,
        case when measurements.date_precision = 'day' then (
            location_id,
            measurements.sample_date,
            measurements.sample_time,
            measurements.depth_m,
            case when measurements.sample_time is null then sample_rows.sample_id end
        ) end as same_visit
    from trusted.measurements as measurements
    inner join trusted.sample_rows as sample_rows using (row_id)
    where is_usable and (value is not null or censor is not null) and location_id in (select location_id from wanted)
),

inputs as (
    select
        same_row,
        same_visit,
        parameter_code,
        lowest_possible(value, censor) as low,
        highest_possible(value, censor) as high
    from results
    inner join trusted.parameters using (parameter_id)
    where parameter_code in ({{ inputs | map('literal') | join(', ') }})
),

{% for sample in ['same_row', 'same_visit'] %}
in_{{ sample }} as (
    select
        {{ sample }},
        {%- for input in inputs %}
        min(low) filter (parameter_code = '{{ input }}') as {{ input }}_low,
        max(high) filter (parameter_code = '{{ input }}') as {{ input }}_high,
        {%- endfor %}
    from inputs
    group by {{ sample }}
){{ ',' if not loop.last }}
{% endfor %}

select
    wanted.objective_id,
    results.result_id,
    results.location_id,
    results.sample_date,
    {%- for input in inputs %}{% for side in ['low', 'high'] %}
    coalesce(in_same_row.{{ input }}_{{ side }}, in_same_visit.{{ input }}_{{ side }}) as {{ input }}_{{ side }},
    {%- endfor %}{% endfor %}
from results
inner join wanted
    on results.location_id = wanted.location_id
    and results.parameter_id = wanted.parameter_id
    and sample_month(results.sample_date, results.date_precision) = wanted.month
left join in_same_row using (same_row)
left join in_same_visit using (same_visit)
