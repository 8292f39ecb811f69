-- The few series that span enough to hold a unit shift. Divided by 1,000, a shifted value must fit its series:
-- it may be no more than a quarter under the lowest result.
select location_id, parameter_id, min(value) * 1000 * 0.75 as lowest_that_fits
from cleaned.shiftable_results
group by location_id, parameter_id
having count(*) >= {{ var('min_values_for_unit_shift') }} and max(value) >= lowest_that_fits
