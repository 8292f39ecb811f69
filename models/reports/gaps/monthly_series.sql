{{ config(materialized='view') }}
-- The only place where estimates stand beside measured values.
with months as (
    select location_id, parameter_id, month_date, value, censor, results, false as is_estimated
    from reports.monthly_medians
    union all
    select location_id, parameter_id, month_date, value, null, 0, true
    from reports.gap_estimates
)

select months.*, locations.location, parameters.parameter_code
from months
left join trusted.locations as locations using (location_id)
left join trusted.parameters as parameters using (parameter_id)
