{{ config(materialized='view') }}

-- Measured results that are over their objective, or unusually high for their location.
with judged as (
    select
        results.*,
        parameters.objective_max,
        coalesce(is_over(results.value, parameters.objective_max), false) as is_over_objective,
        coalesce(results.is_outlier and results.value > fences.upper_quartile, false) as is_high_outlier
    from reports.chart_results as results
    inner join reports.chart_parameters as parameters using (parameter_code)
    inner join trusted.locations as locations using (location)
    left join trusted.outlier_fences as fences
        on fences.parameter_id = parameters.parameter_id
        {%- if var('outlier_rule') == 'location' %} and fences.location_id = locations.location_id{% endif %}
    where results.status in ('Result', 'Outlier', 'Above range', 'Suspected unit shift')
)

select
    location,
    parameter_code,
    sample_date,
    sampled,
    value,
    unit,
    objective_max,
    case
        when status = 'Suspected unit shift' then status
        when is_high_outlier then 'High outlier'
        else 'Over objective'
    end as spike,
    source_file,
    source_sheet,
    source_row,
    source_column,
    raw_value
from judged
where value > 0 and (is_over_objective or is_high_outlier or status = 'Suspected unit shift')
