{{ config(materialized='view') }}

-- Each missing month of a small gap, and the value that approving the gap would give it.
select
    location_id,
    locations.location,
    parameter_id,
    parameters.parameter_code,
    proposals.month_date,
    proposals.proposed_value,
    proposals.* exclude (location_id, parameter_id, month_date, proposed_value)
from ({{ interpolate_gaps('(select * from trusted.gaps where is_small)') }}) as proposals
inner join trusted.locations using (location_id)
inner join trusted.parameters using (parameter_id)
