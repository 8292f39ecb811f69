{{ config(materialized='view') }}

-- Every result that was read, and what became of it.
select
    locations.location,
    parameters.parameter_code,
    measurements.sample_date,
    'accepted' as outcome,
    null as reason,
    measurements.is_outlier,
    measurements.is_suspected_fill,
    measurements.is_suspected_unit_shift
from trusted.measurements as measurements
inner join trusted.locations as locations using (location_id)
inner join trusted.parameters as parameters using (parameter_id)

union all by name

select location, parameter_code, sample_date, 'rejected' as outcome, reason
from trusted.rejected_rows

union all by name

select location, parameter_code, sample_date, 'duplicate' as outcome
from trusted.duplicate_rows
